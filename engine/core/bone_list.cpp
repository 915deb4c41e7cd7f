#include "engine/core/bone_list.h"

#include "engine/core/text.h"

#include <algorithm>
#include <set>

namespace rigscope {
namespace {

/// Without the spaces, no-break spaces, byte-order marks and empty spreadsheet cells around it.
std::string_view trimmed(std::string_view line) {
    for (std::size_t before = 0; before != line.size();) {
        before = line.size();
        for (const std::string_view blank : {" ", "\t", ",", ";", "\x1A", "\u00A0", "\u200B", "\uFEFF"}) {
            if (line.starts_with(blank)) line.remove_prefix(blank.size());
            if (line.ends_with(blank)) line.remove_suffix(blank.size());
        }
    }
    return line.size() > 1 && line.front() == '"' && line.back() == '"' ? line.substr(1, line.size() - 2) : line;
}

} // namespace

std::vector<std::string> parseBoneList(std::string_view bytes) {
    const std::string text = decodeText(bytes);
    std::vector<std::string> names;
    std::set<std::string_view> seen;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find_first_of("\r\n", start), text.size());
        const std::string_view name = trimmed(std::string_view(text).substr(start, end - start));
        if (!name.empty() && name.front() != '#' && seen.insert(name).second) names.emplace_back(name);
        start = end + 1;
    }
    return names;
}

} // namespace rigscope
