#pragma once

#include <cstddef>
#include <string>

/// The child's end of a ChildProcess.
namespace rigscope {

/// Reads all input, sends back what `answer` makes of it, and ends the program. `answer` has a stack of
/// `answerStackBytes`, and a crash in it leaves no dump and opens no dialog. Returns only if the input is not a
/// ChildProcess's.
void answerParent(std::string (*answer)(std::string request));

/// Assimp recurses once for each level of a hierarchy.
constexpr std::size_t answerStackBytes = std::size_t{256} << 20;

/// From now on, allocations past that total fail. macOS does not enforce it.
void limitOwnMemory(std::size_t bytes);

} // namespace rigscope
