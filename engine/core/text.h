#pragma once

#include <cstddef>
#include <exception>
#include <span>
#include <string>
#include <string_view>

namespace rigscope {

/// Changes ASCII letters only, so the locale plays no part.
[[nodiscard]] std::string lowerCase(std::string_view text);

/// A text file's bytes as UTF-8 without a byte-order mark. Reads UTF-8 and UTF-16, and guesses at others.
[[nodiscard]] std::string decodeText(std::string_view bytes);

/// One line of valid UTF-8 in which control characters and stray bytes are spelled out, such as "\x1b".
/// Text from files passes through this on its way to a terminal, to XML or into a comment.
[[nodiscard]] std::string printable(std::string_view text);

/// What to tell the user of an exception.
[[nodiscard]] std::string causeOf(const std::exception& error);

/// "1 joint", "2 joints".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

/// "'a', 'b' and 3 more".
[[nodiscard]] std::string quotedList(std::span<const std::string> names, std::size_t most = 3);

/// Insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`.
[[nodiscard]] int editDistance(std::string_view a, std::string_view b);

} // namespace rigscope
