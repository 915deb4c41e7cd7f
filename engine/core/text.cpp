#include "engine/core/text.h"

#include "engine/core/text_encoding.h"

#include <fmt/format.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <numeric>
#include <vector>

namespace rigscope {
namespace {

bool steersDisplay(UChar32 value) {
    const bool control = value < 0x20 || (value >= 0x7F && value < 0xA0);
    const bool breakOrDirection = (value >= 0x2028 && value <= 0x202E) || (value >= 0x2066 && value <= 0x2069);
    return control || breakOrDirection || value == 0xFFFE || value == 0xFFFF;
}

} // namespace

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower)
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    return lower;
}

std::string decodeText(std::string_view bytes) {
    return decodeText(bytes, guessEncoding(bytes));
}

std::string printable(std::string_view text) {
    std::string safe;
    while (!text.empty()) {
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
        const auto available = static_cast<int>(std::min<std::size_t>(text.size(), U8_MAX_LENGTH));
        int length = 0;
        UChar32 value = 0;
        U8_NEXT(bytes, length, available, value); // NOLINT(bugprone-*, readability-*): ICU's macro.
        if (value < 0) length = 1;
        if (value >= 0 && !steersDisplay(value))
            safe += text.substr(0, length);
        else
            safe += length > 1 ? fmt::format("\\u{:04x}", value) : fmt::format("\\x{:02x}", bytes[0]);
        text.remove_prefix(length);
    }
    return safe;
}

std::string causeOf(const std::exception& error) {
    return dynamic_cast<const std::bad_alloc*>(&error) ? "there is not enough memory" : error.what();
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string quotedList(std::span<const std::string> names, std::size_t most) {
    const std::size_t shown = std::min(names.size(), most);
    std::string text;
    for (std::size_t i = 0; i < shown; ++i) {
        if (i > 0) text += i + 1 == names.size() ? " and " : ", ";
        text += "'" + names[i] + "'";
    }
    return shown < names.size() ? fmt::format("{} and {} more", text, names.size() - shown) : text;
}

int editDistance(std::string_view a, std::string_view b) {
    std::vector<int> older(b.size() + 1);
    std::vector<int> previous(b.size() + 1);
    std::vector<int> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        older.swap(previous);
        previous.swap(row);
        row[0] = static_cast<int>(i);
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = std::min(row[j], older[j - 2] + 1);
        }
    }
    return row.back();
}

} // namespace rigscope
