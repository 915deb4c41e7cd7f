#include "engine/core/memory.h"

#include <windows.h>

namespace rigscope {

std::optional<std::size_t> availableMemory() {
    MEMORYSTATUSEX memory{.dwLength = sizeof memory};
    if (GlobalMemoryStatusEx(&memory) == FALSE) return {};
    return memory.ullAvailPhys;
}

} // namespace rigscope
