#include "engine/core/memory.h"

#ifdef __APPLE__
#include <mach/mach.h>
#endif

#include <algorithm>
#include <fstream>
#include <string>

namespace rigscope {

#ifdef __APPLE__

std::optional<std::size_t> availableMemory() {
    vm_statistics64_data_t pages{};
    mach_msg_type_number_t count = HOST_VM_INFO64_COUNT;
    if (host_statistics64(mach_host_self(), HOST_VM_INFO64, reinterpret_cast<host_info64_t>(&pages), &count) !=
        KERN_SUCCESS)
        return {};
    return (std::size_t{pages.free_count} + pages.inactive_count) * vm_page_size;
}

#else

namespace {

/// The number after the word `key`; with no key, the file's first.
std::optional<std::size_t> numberIn(const char* file, const std::string& key = {}) {
    std::ifstream text(file);
    for (std::string word; word != key && text >> word;) {
    }
    std::size_t number = 0;
    return text >> number ? std::optional(number) : std::nullopt;
}

} // namespace

std::optional<std::size_t> availableMemory() {
    const std::optional<std::size_t> kibibytes = numberIn("/proc/meminfo", "MemAvailable:");
    if (!kibibytes) return {};
    // A container has a limit of its own.
    const std::optional<std::size_t> limit = numberIn("/sys/fs/cgroup/memory.max");
    if (!limit) return *kibibytes << 10;
    return std::min(*kibibytes << 10,
                    *limit - std::min(*limit, numberIn("/sys/fs/cgroup/memory.stat", "anon").value_or(0)));
}

#endif

} // namespace rigscope
