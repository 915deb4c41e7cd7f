#include "engine/io/importer/fbx/records.h"
#include "engine/io/refusal.h"

#include <array>
#include <cmath>

namespace rigscope::fbx {
namespace {

class BinaryReader {
public:
    explicit BinaryReader(std::string_view bytes) : bytes_(bytes) {}

    RecordFile read() {
        constexpr std::size_t magicBytes = 23;
        const char byteOrder = take(magicBytes).back();
        if (byteOrder == 1) refuse("this is big-endian FBX, which cannot be read. Export it again");
        if (byteOrder != 0) refuse("its header is damaged, as when a binary file is saved as text. Export it again");
        RecordFile file{.version = next<std::int32_t>(), .isBinary = true};
        checkVersion(file.version);
        wide_ = file.version >= 7500;
        // Some writers leave out the empty record and the footer that end the list.
        while (!isAllZero(bytes_.substr(at_, 12)) && readRecordInto(file.root, 0)) file.length = at_;
        file.isClosed = bytes_.size() >= file.length + 13;
        file.respellings = std::move(respellings_);
        return file;
    }

private:
    static bool isAllZero(std::string_view bytes) { return bytes.find_first_not_of('\0') == std::string_view::npos; }

    std::string_view take(std::size_t count) {
        if (count > bytes_.size() - at_)
            refuse("the file is cut short or damaged: it ends after {} bytes", bytes_.size());
        at_ += count;
        return bytes_.substr(at_ - count, count);
    }

    template <typename Number>
    Number next() {
        Number number{};
        take(sizeof number).copy(reinterpret_cast<char*>(&number), sizeof number);
        return number;
    }

    std::uint64_t nextSize() { return wide_ ? next<std::uint64_t>() : next<std::uint32_t>(); }

    template <typename Number>
    Value whole() {
        const auto integer = std::int64_t{next<Number>()};
        return {.number = static_cast<double>(integer),
                .integer = integer,
                .spelling = bytes_.substr(at_ - sizeof(Number), sizeof(Number))};
    }

    static Value real(double number) {
        return {.number = number, .integer = std::abs(number) < 9e18 ? static_cast<std::int64_t>(number) : 0};
    }

    Value readValue() {
        const char type = next<char>();
        switch (type) {
        case 'B':
        case 'Z': respellings_.emplace_back(at_ - 1, "C"); [[fallthrough]];
        case 'C': return whole<std::uint8_t>();
        case 'Y': return whole<std::int16_t>();
        case 'I': return whole<std::int32_t>();
        case 'L': return whole<std::int64_t>();
        case 'F': return real(next<float>());
        case 'D': return real(next<double>());
        case 'R':
        case 'S': return {.kind = Value::Kind::text, .bytes = take(next<std::uint32_t>())};
        default: break;
        }
        constexpr std::array<std::size_t, 6> elementBytes = {1, 1, 4, 8, 4, 8};
        const std::size_t code = std::string_view("bcilfd").find(type);
        if (code == std::string_view::npos) refuse("the file is damaged at byte {}", at_ - 1);
        const auto length = next<std::uint32_t>();
        checkArrayLength(length);
        const Value::Kind kind = next<std::uint32_t>() == 0 ? Value::Kind::binaryArray : Value::Kind::deflatedArray;
        const std::string_view bytes = take(next<std::uint32_t>());
        // Deflate packs at most 1032 to 1, so a greater claim is damage, and need not be allocated to find that out.
        if (length * elementBytes[code] > bytes.size() * (kind == Value::Kind::deflatedArray ? 1032 : 1))
            refuse("an array claims {} numbers, more than it can hold", length);
        return {kind, type, 0, length, bytes};
    }

    /// False at the empty record that ends a list.
    bool readRecordInto(Record& parent, int depth) {
        checkDepth(depth);
        const std::size_t start = at_;
        std::uint64_t end = nextSize();
        const std::uint64_t valueCount = nextSize();
        nextSize();
        Record record{take(next<std::uint8_t>())};
        if (end == 0 && record.name.empty()) return false;
        if (end > bytes_.size()) refuse("the file is cut short or damaged: it ends after {} bytes", bytes_.size());
        for (std::uint64_t i = 0; i < valueCount; ++i) record.values.push_back(readValue());
        // Maya leaves the end of some records that have no children at 0.
        if (end == 0) {
            end = at_;
            respellings_.emplace_back(start, std::string(reinterpret_cast<const char*>(&end), wide_ ? 8 : 4));
        }
        while (at_ < end && readRecordInto(record, depth + 1)) {
        }
        if (at_ != end) refuse("the file is damaged at byte {}", at_);
        parent.children.push_back(std::move(record));
        return true;
    }

    std::string_view bytes_;
    std::size_t at_ = 0;
    bool wide_ = false;
    std::vector<std::pair<std::size_t, std::string>> respellings_;
};

} // namespace

RecordFile readBinaryRecords(std::string_view bytes) {
    return BinaryReader(bytes).read();
}

} // namespace rigscope::fbx
