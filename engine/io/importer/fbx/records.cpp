#include "engine/io/importer/fbx/records.h"

#include "engine/core/limits.h"
#include "engine/io/refusal.h"

#include <libdeflate.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <memory>

namespace rigscope::fbx {
namespace {

template <typename Number>
Number convertNumber(auto number) {
    if constexpr (std::is_integral_v<Number> && !std::is_integral_v<decltype(number)>)
        return std::abs(number) < 9e18 ? static_cast<Number>(number) : 0;
    else
        return static_cast<Number>(number);
}

std::string inflate(std::string_view packed, std::size_t size) {

    const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> decompressor(
        libdeflate_alloc_decompressor(), &libdeflate_free_decompressor);
    if (!decompressor) throw std::bad_alloc();
    std::string bytes(size, '\0');
    if (libdeflate_zlib_decompress(decompressor.get(), packed.data(), packed.size(), bytes.data(), size, nullptr) != 0)
        refuse("a compressed array is damaged");
    return bytes;
}

template <typename Number, typename Stored>
std::vector<Number> binaryNumbers(const Value& array) {
    const std::size_t size = array.integer * sizeof(Stored);
    const bool isPacked = array.kind == Value::Kind::deflatedArray && size > 0;
    const std::string unpacked = isPacked ? inflate(array.bytes, size) : std::string();
    const std::string_view bytes = isPacked ? unpacked : array.bytes;

    std::vector<Number> numbers(array.integer);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        Stored stored{};
        std::memcpy(&stored, bytes.data() + i * sizeof stored, sizeof stored);
        numbers[i] = convertNumber<Number>(stored);
    }
    return numbers;
}

template <typename Number>
Number numberOf(const Value& value) {
    return std::is_integral_v<Number> ? static_cast<Number>(value.integer) : convertNumber<Number>(value.number);
}

template <typename Number>
std::vector<Number> textNumbers(std::string_view text) {
    std::vector<Number> numbers;
    const auto separates = [](char c) { return c == ',' || c <= ' '; };
    for (const auto* word = text.begin(); (word = std::find_if_not(word, text.end(), separates)) != text.end();) {
        const bool isComment = *word == ';';
        const auto* end = std::find_if(
            word, text.end(), [&](char c) { return isComment ? c == '\n' || c == '\r' : separates(c) || c == ';'; });
        if (!isComment) numbers.push_back(numberOf<Number>(parseNumber({word, end})));
        word = end;
    }
    return numbers;
}

} // namespace

const Record& Record::operator[](std::string_view childName) const {
    static const Record absent;
    const auto found = std::ranges::find(children, childName, &Record::name);
    return found == children.end() ? absent : *found;
}

template <typename Number>
std::vector<Number> Record::array() const {
    if (values.empty()) return {};
    const Value& first = values[0];
    if (first.kind == Value::Kind::textArray) return textNumbers<Number>(first.bytes);
    switch (first.elementType) {
    case 'b':
    case 'c': return binaryNumbers<Number, std::uint8_t>(first);
    case 'i': return binaryNumbers<Number, std::int32_t>(first);
    case 'l': return binaryNumbers<Number, std::int64_t>(first);
    case 'f': return binaryNumbers<Number, float>(first);
    case 'd': return binaryNumbers<Number, double>(first);
    default: break;
    }
    std::vector<Number> numbers(values.size());
    std::ranges::transform(values, numbers.begin(), numberOf<Number>);
    return numbers;
}

template std::vector<double> Record::array() const;
template std::vector<std::int64_t> Record::array() const;

Value parseNumber(std::string_view word) {
    if (word.starts_with('+')) word.remove_prefix(1);
    const char* start = std::to_address(word.begin());
    const char* end = std::to_address(word.end());
    Value value;
    if (const auto whole = std::from_chars(start, end, value.integer); whole.ptr == end && whole.ec == std::errc()) {
        value.number = static_cast<double>(value.integer);
        value.spelling = word;
        return value;
    }
    if (std::from_chars(start, end, value.number).ptr != end) return {.number = NAN, .bytes = word};
    value.integer = convertNumber<std::int64_t>(value.number);
    // Some writers take ids for unsigned.
    if (std::uint64_t id = 0; value.number >= 9e18 && std::from_chars(start, end, id).ptr == end)
        value.integer = static_cast<std::int64_t>(id);
    return value;
}

void checkVersion(std::int64_t version) {
    if (version < 7000)
        refuse("this is FBX {}, from 2010 or before, which cannot be read. Export it again as FBX 2014 or later, or "
               "convert it with Autodesk's FBX Converter",
               version);
}

void checkDepth(int depth) {
    if (depth > limits::recordDepth) refuse("its records are nested deeper than the limit of {}", limits::recordDepth);
}

RecordFile readRecords(std::string_view bytes) {
    RecordFile file = bytes.starts_with(binaryMagic) ? readBinaryRecords(bytes) : readAsciiRecords(bytes);
    for (const char* section : {"Objects", "Connections"})
        if (file.root[section].name.empty() && !file.isClosed)
            refuse("the file is cut short: it has no {} section", section);
    return file;
}

} // namespace rigscope::fbx
