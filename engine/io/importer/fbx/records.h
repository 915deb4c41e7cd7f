#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

/// An FBX file, binary or ASCII, as a tree of records. They point into the file's bytes, which must outlive them.
namespace rigscope::fbx {

struct Value {
    enum class Kind : std::uint8_t { number, text, textArray, binaryArray, deflatedArray };

    Kind kind = Kind::number;
    char elementType = 0; ///< Of a binary array: one of "bcilfd".
    double number = 0;
    std::int64_t integer = 0; ///< An array's length, or a number that is whole. Ids and times do not fit a double.
    std::string_view bytes = {};
    std::string_view spelling = {}; ///< Of a whole number, where the file has it.
};

struct Record {
    std::string_view name = {};
    std::vector<Value> values = {};
    std::vector<Record> children = {};

    /// The first child of that name, or an empty record.
    [[nodiscard]] const Record& operator[](std::string_view childName) const;

    /// These give 0 or nothing for a value that is absent.
    [[nodiscard]] double number(std::size_t index = 0) const {
        return index < values.size() ? values[index].number : 0;
    }
    [[nodiscard]] std::int64_t integer(std::size_t index = 0) const {
        return index < values.size() ? values[index].integer : 0;
    }
    [[nodiscard]] std::string_view text(std::size_t index = 0) const {
        return index < values.size() ? values[index].bytes : std::string_view();
    }

    /// Decodes the record's array as double or std::int64_t.
    template <typename Number>
    [[nodiscard]] std::vector<Number> array() const;
};

struct RecordFile {
    Record root = {};
    int version = 0;
    bool isBinary = false;
    std::size_t length = 0; ///< Up to the end of its last record.
    bool isClosed = false;  ///< A binary file's list of records has the empty one that ends it.
    /// Places in a binary file that Assimp would fail on, each with the bytes that mean the same to it.
    std::vector<std::pair<std::size_t, std::string>> respellings = {};
};

constexpr std::string_view binaryMagic = "Kaydara FBX Binary";

/// Refuses a file that is cut short, damaged, past a limit or older than version 7.
[[nodiscard]] RecordFile readRecords(std::string_view bytes);

/// The two halves of readRecords.
[[nodiscard]] RecordFile readBinaryRecords(std::string_view bytes);
[[nodiscard]] RecordFile readAsciiRecords(std::string_view text);

/// A word that is no number, such as "1.#INF", gives NaN.
[[nodiscard]] Value parseNumber(std::string_view word);

/// These refuse, with the limit or the advice.
void checkVersion(std::int64_t version);
void checkDepth(int depth);

} // namespace rigscope::fbx
