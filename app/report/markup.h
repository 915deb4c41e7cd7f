#pragma once

#include <string>
#include <string_view>

namespace rigscope {

/// Text that stays text in XML and HTML, inside an attribute too.
[[nodiscard]] std::string markupText(std::string_view text);

[[nodiscard]] std::string toBase64(std::string_view bytes);

} // namespace rigscope
