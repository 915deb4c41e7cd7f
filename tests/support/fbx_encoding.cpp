#include "tests/support/fbx_builder.h"
#include "tests/support/gltf_builder.h"

#include <QByteArray>

#include <fmt/ranges.h>

#include <bit>

namespace rigscope::test {
namespace {

template <typename Number>
std::string littleEndianBytes(Number number) {
    return rawBytes(std::vector{number});
}

template <typename Number>
constexpr char arrayCode = "ilfd"[(std::is_floating_point_v<Number> ? 2 : 0) + (sizeof(Number) == 8 ? 1 : 0)];

struct BinaryValue {
    static std::string sized(char code, const std::string& bytes) {
        return code + littleEndianBytes<std::uint32_t>(bytes.size()) + bytes;
    }

    std::string operator()(int number) const { return 'I' + littleEndianBytes(number); }
    std::string operator()(std::int64_t number) const { return 'L' + littleEndianBytes(number); }
    std::string operator()(double number) const { return 'D' + littleEndianBytes(number); }
    std::string operator()(const std::string& text) const { return sized('S', text); }
    std::string operator()(const FbxName& name) const { return sized('S', name.name + '\0' + '\1' + name.kind); }
    std::string operator()(const FbxBlob& blob) const { return sized('R', blob.bytes); }

    /// As exporters do, it compresses all but short arrays. Qt puts four bytes of its own before zlib's.
    template <typename Number>
    std::string operator()(const std::vector<Number>& numbers) const {
        std::string bytes = rawBytes(numbers);
        const bool compressed = bytes.size() > 100;
        if (compressed) bytes = qCompress(QByteArray::fromStdString(bytes), 1).mid(4).toStdString();
        return arrayCode<Number> +
               rawBytes(
                   std::vector{static_cast<int>(numbers.size()), compressed ? 1 : 0, static_cast<int>(bytes.size())}) +
               bytes;
    }
};

struct AsciiValue {
    bool floatsAsBits = false;

    std::string operator()(const std::string& text) const { return '"' + text + '"'; }
    std::string operator()(const FbxName& name) const { return (*this)(name.kind + "::" + name.name); }
    std::string operator()(const FbxBlob& blob) const {
        return ", " + (*this)(QByteArray::fromStdString(blob.bytes).toBase64().toStdString());
    }
    std::string operator()(std::floating_point auto number) const { return fmt::format("{}", number); }
    std::string operator()(std::integral auto number) const { return fmt::format("{}", number); }

    template <typename Number>
    std::string operator()(const std::vector<Number>& numbers) const {
        if constexpr (std::is_same_v<Number, float>)
            if (floatsAsBits) {
                std::vector<int> bits(numbers.size());
                std::ranges::transform(numbers, bits.begin(), [](float number) { return std::bit_cast<int>(number); });
                return (*this)(bits);
            }
        return fmt::format("*{} {{\n\ta: {}\n}}", numbers.size(), fmt::join(numbers, ","));
    }
};

void appendAsciiRecord(std::string& text, const FbxRecord& record) {
    text += record.name + ": ";
    for (const FbxValue& value : record.values)
        text += (&value == record.values.data() ? "" : ", ") +
                std::visit(AsciiValue{record.name == "KeyAttrDataFloat"}, value);
    if (!record.children.empty() || record.values.empty()) {
        text += " {\n";
        for (const FbxRecord& child : record.children) appendAsciiRecord(text, child);
        text += '}';
    }
    text += '\n';
}

void appendBinaryRecord(std::string& bytes, const FbxRecord& record, std::size_t sizeWidth) {
    const auto size = [&](std::uint64_t number) { return littleEndianBytes(number).substr(0, sizeWidth); };
    std::string values;
    for (const FbxValue& value : record.values) values += std::visit(BinaryValue(), value);
    const std::size_t start = bytes.size();
    bytes += size(0) + size(record.values.size()) + size(values.size()) + static_cast<char>(record.name.size()) +
             record.name + values;
    for (const FbxRecord& child : record.children) appendBinaryRecord(bytes, child, sizeWidth);
    if (!record.children.empty() || record.values.empty()) bytes.append(3 * sizeWidth + 1, '\0');
    bytes.replace(start, sizeWidth, size(bytes.size()));
}

} // namespace

std::string asciiFbx(const std::vector<FbxRecord>& sections) {
    std::string text = "; FBX 7.4.0 project file\n";
    for (const FbxRecord& section : sections) appendAsciiRecord(text, section);
    return text;
}

std::string binaryFbx(const std::vector<FbxRecord>& sections, int version) {
    const std::size_t sizeWidth = version >= 7500 ? 8 : 4;
    std::string bytes = std::string("Kaydara FBX Binary  \0\x1A\0", 23) + littleEndianBytes(version);
    for (const FbxRecord& section : sections) appendBinaryRecord(bytes, section, sizeWidth);
    return bytes.append(3 * sizeWidth + 1, '\0');
}

} // namespace rigscope::test
