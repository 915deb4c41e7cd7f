#include "engine/crowd/memory.h"

#include <algorithm>
#include <fstream>
#include <string>

namespace rigscope {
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

} // namespace rigscope
