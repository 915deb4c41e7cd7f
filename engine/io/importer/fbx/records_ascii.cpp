#include "engine/io/importer/fbx/records.h"
#include "engine/io/refusal.h"

#include <algorithm>

namespace rigscope::fbx {
namespace {

class AsciiReader {
public:
    explicit AsciiReader(std::string_view text) : text_(text) {}

    RecordFile read() {
        RecordFile file{.length = text_.size()};
        for (skipBlanks(true); peek() != '\0'; skipBlanks(true)) {
            const Record& record = file.root.children.emplace_back(readRecord(0));
            if (record.name != "FBXHeaderExtension") continue;
            file.version = static_cast<int>(record["FBXVersion"].integer());
            checkVersion(file.version);
        }
        if (file.version == 0) refuse("the file is cut short or damaged: it has no FBX header");
        return file;
    }

private:
    [[nodiscard]] char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }

    [[noreturn]] void refuseHere() const {
        if (at_ >= text_.size()) refuse("the file is cut short: it ends inside a record");
        refuse("the file is damaged in line {}", std::ranges::count(text_.substr(0, at_), '\n') + 1);
    }

    bool accept(char wanted) {
        const bool found = peek() == wanted;
        at_ += found ? 1 : 0;
        return found;
    }

    /// Comments run from a semicolon to the end of the line.
    void skipBlanks(bool acrossLines) {
        for (char c = peek(); c == ' ' || c == '\t' || c == ';' || (acrossLines && (c == '\n' || c == '\r'));
             c = peek())
            at_ = c == ';' ? std::min(text_.find_first_of("\r\n", at_), text_.size()) : at_ + 1;
    }

    std::string_view word() {
        const std::size_t start = at_;
        while (static_cast<unsigned char>(peek()) > ' ' &&
               std::string_view(",:;{}\"").find(peek()) == std::string_view::npos)
            ++at_;
        return text_.substr(start, at_ - start);
    }

    std::string_view until(char end) {
        const std::size_t start = at_;
        at_ = std::min(text_.find(end, at_), text_.size());
        if (!accept(end)) refuseHere();
        return text_.substr(start, at_ - 1 - start);
    }

    /// An array is "*3 { a: 1,2,3 }". Its numbers are read when somebody asks for them.
    Value readValue() {
        if (accept('"')) return {.kind = Value::Kind::text, .bytes = until('"')};
        if (!accept('*')) return parseNumber(word());
        const std::int64_t length = parseNumber(word()).integer;
        checkArrayLength(length);
        skipBlanks(true);
        if (!accept('{')) refuseHere();
        const std::string_view body = until('}');
        if (length > std::ssize(body)) refuse("an array claims {} numbers, more than it can hold", length);
        return {.kind = Value::Kind::textArray, .integer = length, .bytes = body.substr(body.find(':') + 1)};
    }

    Record readRecord(int depth) {
        checkDepth(depth);
        Record record{word()};
        skipBlanks(false);
        if (record.name.empty() || !accept(':')) refuseHere();
        for (skipBlanks(false); peek() != '{' && peek() != '}' && peek() != '\n' && peek() != '\r' && peek() != '\0';) {
            const std::size_t before = at_;
            const bool isNextRecord = !word().empty() && peek() == ':';
            at_ = before;
            if (isNextRecord) return record;
            if (peek() != ',') record.values.push_back(readValue());
            skipBlanks(false);
            if (accept(',')) skipBlanks(true);
            if (at_ == before) refuseHere();
        }
        skipBlanks(true);
        if (!accept('{')) return record;
        for (skipBlanks(true); !accept('}'); skipBlanks(true)) record.children.push_back(readRecord(depth + 1));
        return record;
    }

    std::string_view text_;
    std::size_t at_ = 0;
};

} // namespace

RecordFile readAsciiRecords(std::string_view text) {
    return AsciiReader(text).read();
}

} // namespace rigscope::fbx
