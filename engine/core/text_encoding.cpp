#include "engine/core/text_encoding.h"

#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/ucsdet.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <array>
#include <memory>
#include <span>

// NOLINTBEGIN(bugprone-suspicious-stringview-data-usage): it does not see the size in lengthForIcu.
namespace rigscope {
namespace {

constexpr const char* western = "windows-1252";

// Only ICU's C interface is used: the C++ one ties the library to the compiler that built it.
using Converter = std::unique_ptr<UConverter, void (*)(UConverter*)>;

Converter converterFor(const char* encoding, UErrorCode& status) {
    return {ucnv_open(encoding, &status), ucnv_close};
}

std::int32_t lengthForIcu(std::string_view bytes) {
    return static_cast<std::int32_t>(std::min<std::size_t>(bytes.size(), INT32_MAX));
}

std::u16string toUtf16(std::string_view bytes, const Converter& converter, UErrorCode& status) {
    std::u16string text(ucnv_toUChars(converter.get(), nullptr, 0, bytes.data(), lengthForIcu(bytes), &status), 0);
    if (status == U_BUFFER_OVERFLOW_ERROR) status = U_ZERO_ERROR;
    ucnv_toUChars(converter.get(), text.data(), static_cast<std::int32_t>(text.size()), bytes.data(),
                  lengthForIcu(bytes), &status);
    return text;
}

std::string toUtf8(const std::u16string& units) {
    constexpr UChar32 replacement = 0xFFFD;
    std::string text(3 * units.size(), '\0');
    std::int32_t length = 0;
    UErrorCode status = U_ZERO_ERROR;
    u_strToUTF8WithSub(text.data(), lengthForIcu(text), &length, units.data(), static_cast<std::int32_t>(units.size()),
                       replacement, nullptr, &status);
    text.resize(length);
    return text;
}

/// The words that are not ASCII. A few names would drown among a model's keywords and numbers.
std::string foreignWordsOf(std::string_view bytes) {
    constexpr std::size_t enough = 4000;
    constexpr std::string_view breaks(" \t\r\n\",:/\0", 9);
    std::string words;
    for (std::size_t at = 0; at < bytes.size() && words.size() < enough; ++at) {
        if (static_cast<unsigned char>(bytes[at]) < 0x80) continue;
        const std::size_t start = bytes.find_last_of(breaks, at) + 1;
        at = std::min(bytes.find_first_of(breaks, at), bytes.size());
        words.append(bytes.substr(start, std::min(at - start, enough))) += ' ';
    }
    return words;
}

void takeAsWestern(const void* /*context*/, UConverterToUnicodeArgs* arguments, const char* bytes, std::int32_t length,
                   UConverterCallbackReason reason, UErrorCode* status) {
    if (reason > UCNV_IRREGULAR) return;
    *status = U_ZERO_ERROR;
    const std::u16string text = toUtf16({bytes, bytes + length}, converterFor(western, *status), *status);
    ucnv_cbToUWriteUChars(arguments, text.data(), static_cast<std::int32_t>(text.size()), 0, status);
}

} // namespace

bool isUtf8(std::string_view bytes) {
    UErrorCode status = U_ZERO_ERROR;
    u_strFromUTF8(nullptr, 0, nullptr, bytes.data(), lengthForIcu(bytes), &status);
    return status != U_INVALID_CHAR_FOUND;
}

std::string evidentEncoding(std::string_view bytes) {
    UErrorCode status = U_ZERO_ERROR;
    const char* marked = ucnv_detectUnicodeSignature(bytes.data(), lengthForIcu(bytes), nullptr, &status);
    if (marked && std::string_view(marked).starts_with("UTF-") && marked != std::string_view("UTF-7")) return marked;
    if (bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0)) return bytes[0] == 0 ? "UTF-16BE" : "UTF-16LE";
    return isUtf8(bytes) ? "UTF-8" : "";
}

std::string guessEncoding(std::string_view bytes) {
    if (std::string evident = evidentEncoding(bytes); !evident.empty()) return evident;
    const std::string words = foreignWordsOf(bytes);
    std::string sample = words;
    while (sample.size() < 400) sample += words;

    UErrorCode status = U_ZERO_ERROR;
    const std::unique_ptr<UCharsetDetector, void (*)(UCharsetDetector*)> detector(ucsdet_open(&status), ucsdet_close);
    ucsdet_setText(detector.get(), sample.data(), lengthForIcu(sample), &status);
    std::int32_t count = 0;
    const UCharsetMatch** matches = ucsdet_detectAll(detector.get(), &count, &status);
    // Kanji start with bytes that no Western letter has, but ICU knows too few of them to call them more than possible.
    const bool mayBeKanji = std::ranges::count_if(words, [](unsigned char c) { return c > 0x80 && c < 0xA0; }) >= 2;
    for (const UCharsetMatch* match : std::span(matches, count)) {
        constexpr int merelyPossible = 10;
        constexpr std::array ofWindows = {"UTF-8", "Shift_JIS", "GB18030", "EUC-KR", "Big5", "windows-1251"};
        std::string name = ucsdet_getName(match, &status);
        if (name == western || name == "ISO-8859-1") break;
        if (ucsdet_getConfidence(match, &status) > merelyPossible ? std::ranges::count(ofWindows, name) > 0
                                                                  : mayBeKanji && name == "Shift_JIS")
            return name;
    }
    return western;
}

bool isKnownEncoding(const std::string& encoding) {
    UErrorCode status = U_ZERO_ERROR;
    return !encoding.empty() && converterFor(encoding.c_str(), status);
}

std::string decodeText(std::string_view bytes, const std::string& encoding) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    std::string text;
    if (encoding == "UTF-8" && isUtf8(bytes)) {
        text = bytes;
    } else {
        UErrorCode status = U_ZERO_ERROR;
        const Converter converter = converterFor(encoding.c_str(), status);
        if (encoding == "UTF-8")
            ucnv_setToUCallBack(converter.get(), takeAsWestern, nullptr, nullptr, nullptr, &status);
        text = toUtf8(toUtf16(bytes, converter, status));
    }
    if (text.starts_with(mark)) text.erase(0, mark.size());
    return text;
}

} // namespace rigscope
// NOLINTEND(bugprone-suspicious-stringview-data-usage)
