#include "engine/core/text_encoding.h"

#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <array>
#include <span>

namespace rigscope {
namespace {

constexpr const char* western = "windows-1252";

icu::StringPiece forIcu(std::string_view bytes) {
    return bytes.substr(0, INT32_MAX);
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
    const icu::UnicodeString text(bytes, length, western);
    *status = U_ZERO_ERROR;
    ucnv_cbToUWriteUChars(arguments, text.getBuffer(), text.length(), 0, status);
}

} // namespace

bool isUtf8(std::string_view bytes) {
    UErrorCode status = U_ZERO_ERROR;
    u_strFromUTF8(nullptr, 0, nullptr, forIcu(bytes).data(), forIcu(bytes).length(), &status);
    return status != U_INVALID_CHAR_FOUND;
}

std::string evidentEncoding(std::string_view bytes) {
    UErrorCode status = U_ZERO_ERROR;
    const char* marked = ucnv_detectUnicodeSignature(forIcu(bytes).data(), forIcu(bytes).length(), nullptr, &status);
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
    const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
    ucsdet_setText(detector.getAlias(), forIcu(sample).data(), forIcu(sample).length(), &status);
    std::int32_t count = 0;
    const UCharsetMatch** matches = ucsdet_detectAll(detector.getAlias(), &count, &status);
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
    return !encoding.empty() && icu::LocalUConverterPointer(ucnv_open(encoding.c_str(), &status)).isValid() != 0;
}

std::string decodeText(std::string_view bytes, const std::string& encoding) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    std::string text;
    if (encoding == "UTF-8" && isUtf8(bytes)) {
        text = bytes;
    } else {
        UErrorCode status = U_ZERO_ERROR;
        const icu::LocalUConverterPointer converter(ucnv_open(encoding.c_str(), &status));
        if (encoding == "UTF-8")
            ucnv_setToUCallBack(converter.getAlias(), takeAsWestern, nullptr, nullptr, nullptr, &status);
        icu::UnicodeString(forIcu(bytes).data(), forIcu(bytes).length(), converter.getAlias(), status)
            .toUTF8String(text);
    }
    if (text.starts_with(mark)) text.erase(0, mark.size());
    return text;
}

} // namespace rigscope
