#pragma once

namespace rigscope {

/// Runs the command that the arguments name, or else the window. Returns the exit code.
int runCommandLine(int argc, char** argv);

} // namespace rigscope
