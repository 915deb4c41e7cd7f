#include "engine/io/bvh/words.h"

#include "engine/core/text.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace rigscope::bvh {
namespace {

bool isBlank(char letter) {
    return static_cast<unsigned char>(letter) <= ' ';
}

bool standsAlone(char letter) {
    return letter == '{' || letter == '}' || letter == ':';
}

std::optional<double> numberIn(std::string_view word) {
    if (word.starts_with('+')) word.remove_prefix(1);
    double number = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    const std::string_view rest = word.substr(end - word.data());
    if (error == std::errc::invalid_argument) return {};
    if (rest.empty()) return error == std::errc() || word.find("e-") != std::string_view::npos ? number : NAN;
    // As Microsoft's C library prints them: "1.#INF", "-1.#IND".
    if (rest.starts_with('#')) return NAN;
    if (!rest.starts_with(',') || word.find('.') != std::string_view::npos) return {};
    std::string withPoint(word);
    withPoint[word.size() - rest.size()] = '.';
    return numberIn(withPoint);
}

} // namespace

void Words::skipBlanks(bool acrossLines) {
    for (; at_ < text_.size(); ++at_) {
        if (text_[at_] == '#' || text_.substr(at_).starts_with("//"))
            at_ = std::min(text_.find_first_of("\r\n", at_), text_.size());
        if (at_ == text_.size() || !isBlank(text_[at_])) return;
        if (text_[at_] != '\n' && (text_[at_] != '\r' || text_.substr(at_).starts_with("\r\n"))) continue;
        if (!acrossLines) return;
        ++line_;
    }
}

std::string_view Words::peek() {
    skipBlanks(true);
    if (at_ < text_.size() && standsAlone(text_[at_])) return text_.substr(at_, 1);
    std::size_t end = at_;
    while (end < text_.size() && !isBlank(text_[end]) && !standsAlone(text_[end])) ++end;
    return text_.substr(at_, end - at_);
}

std::string_view Words::next() {
    const std::string_view word = peek();
    at_ += word.size();
    return word;
}

bool Words::accept(std::string_view keyword) {
    return lowerCase(peek()) == keyword && !next().empty();
}

void Words::expect(std::string_view keyword) {
    if (!accept(keyword)) refuseNext(fmt::format("'{}'", keyword));
}

std::string_view Words::restOfName() {
    while (at_ < text_.size() && (text_[at_] == ' ' || text_[at_] == '\t')) ++at_;
    std::string_view name = text_.substr(at_, text_.find_first_of("{\r\n", at_) - at_);
    at_ += name.size();
    while (!name.empty() && isBlank(name.back())) name.remove_suffix(1);
    return name;
}

double Words::number() {
    const std::string_view word = peek();
    const std::optional<double> number = numberIn(word);
    if (!number) refuseNext("a number");
    at_ += word.size();
    return *number;
}

bool Words::isAtNumber() {
    return numberIn(peek()).has_value();
}

bool Words::lineGoesOn() {
    skipBlanks(false);
    return at_ < text_.size() && !isBlank(text_[at_]);
}

std::size_t Words::line() {
    skipBlanks(true);
    return line_;
}

void Words::refuseNext(std::string_view wanted) {
    const std::string_view word = peek();
    if (word.empty()) refuse("the file is cut short: it ends where {} should follow", wanted);
    const bool isPlain = word.size() <= 40 && printable(word) == word;
    refuse("line {} has {} where {} should be", line_, isPlain ? fmt::format("'{}'", word) : "other data", wanted);
}

} // namespace rigscope::bvh
