#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace rigscope {

/// Bone names, one to a line, from text in any common encoding. Blank lines and lines that start with # are skipped.
[[nodiscard]] std::vector<std::string> parseBoneList(std::string_view bytes);

} // namespace rigscope
