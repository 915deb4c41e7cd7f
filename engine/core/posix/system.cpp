#include "engine/core/system.h"

#include <unistd.h>
#ifdef __APPLE__
#include <libproc.h>
#endif

#include <array>
#include <cstdlib>

namespace rigscope {

std::filesystem::path ownProgram() {
#ifdef __APPLE__
    std::array<char, PROC_PIDPATHINFO_MAXSIZE> name{};
    proc_pidpath(getpid(), name.data(), name.size());
    return name.data();
#else
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored);
#endif
}

std::filesystem::path configFolder() {
    const auto variable = [](const char* name) {
        const char* value = std::getenv(name);
        return std::filesystem::path(value ? value : "");
    };
#ifdef __APPLE__
    return variable("HOME") / "Library/Application Support";
#else
    const std::filesystem::path chosen = variable("XDG_CONFIG_HOME");
    return chosen.empty() ? variable("HOME") / ".config" : chosen;
#endif
}

bool errorsGoToTerminal() {
    return isatty(STDERR_FILENO) != 0;
}

} // namespace rigscope
