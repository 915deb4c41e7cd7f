#pragma once

#include <string>
#include <string_view>

/// Bytes to UTF-8, by ICU. Encodings go by their IANA names.
namespace rigscope {

[[nodiscard]] bool isUtf8(std::string_view bytes);

/// "UTF-8", "UTF-16LE" or the like if the bytes say so themselves, by a mark or by being valid. Otherwise empty.
[[nodiscard]] std::string evidentEncoding(std::string_view bytes);

/// That, or else the likeliest one, for a format that declares none.
[[nodiscard]] std::string guessEncoding(std::string_view bytes);

[[nodiscard]] bool isKnownEncoding(const std::string& encoding);

/// Without a byte-order mark. In UTF-8, a stray byte is taken as Windows-1252, and the text around it stays as it is.
[[nodiscard]] std::string decodeText(std::string_view bytes, const std::string& encoding);

} // namespace rigscope
