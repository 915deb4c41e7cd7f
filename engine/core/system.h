#pragma once

#include <filesystem>

/// What differs between operating systems has one side in core/posix and one in core/windows.
namespace rigscope {

/// The running program's file. Empty where the system does not say.
[[nodiscard]] std::filesystem::path ownProgram();

/// Where the user's programs keep their settings.
[[nodiscard]] std::filesystem::path configFolder();

/// Whether standard error is a terminal that understands escape sequences.
[[nodiscard]] bool errorsGoToTerminal();

} // namespace rigscope
