#pragma once

/// Hints for glibc's allocator. With any other they do nothing.
namespace rigscope {

/// Call it once, at the start. Software OpenGL frees its bins after each frame, and handed back to the system, they
/// cost a crowd a third of its time.
void keepFreedMemory();

/// Has about that many of the next MiB that this thread allocates come in huge pages. A quarter of a first picture's
/// time otherwise goes into page faults.
void expectAllocations(int mebibytes);

} // namespace rigscope
