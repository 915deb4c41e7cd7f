#include "engine/io/importer/collada/channels.h"

#include "engine/core/text.h"
#include "engine/io/refusal.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace rigscope::collada {
namespace {

/// ".X", "(2)" or, for a matrix, "(column)(row)". Too large for any target if it is none of those.
std::size_t memberNumber(std::string_view member) {
    constexpr std::size_t unknown = 1'000'000;
    static const std::map<std::string_view, std::size_t> named = {
        {"", 0}, {".X", 0}, {".Y", 1}, {".Z", 2}, {".ANGLE", 3}};
    if (const auto found = named.find(member); found != named.end()) return found->second;
    std::size_t number = 0;
    for (std::size_t stride = 1; !member.empty(); stride = 4) {
        const std::size_t end = member.find(')');
        std::uint16_t index = 0;
        if (member[0] != '(' || end == std::string_view::npos ||
            std::from_chars(&member[1], &member[end], index).ec != std::errc())
            return unknown;
        number += stride * index;
        member.remove_prefix(end + 1);
    }
    return number;
}

bool isNonFinite(std::string_view word) {
    const std::string lower = lowerCase(word);
    return std::ranges::any_of(std::array{"nan", "inf", "#ind"},
                               [&](const char* part) { return lower.find(part) != std::string::npos; });
}

} // namespace

std::string titleOf(const pugi::xml_node& element) {
    return element.attribute("name").as_string(element.attribute("id").value());
}

std::vector<std::string_view> wordsOf(const pugi::xml_node& element) {
    constexpr std::string_view blanks = " \t\r\n";
    const std::string_view text = element.text().get();
    std::vector<std::string_view> words;
    for (std::size_t start = text.find_first_not_of(blanks); start != std::string_view::npos;
         start = text.find_first_not_of(blanks, start + words.back().size()))
        words.push_back(text.substr(start, text.find_first_of(blanks, start) - start));
    return words;
}

double numberOf(std::string_view word) {
    std::string digits(word.substr(std::min(word.find_first_not_of(" +"), word.size())));
    std::ranges::replace(digits, ',', '.');
    double number = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), number).ec != std::errc() ||
        !std::isfinite(static_cast<float>(number)))
        refuse("'{}' stands where a finite number should", word.substr(0, 40));
    return number;
}

std::vector<double> numbersOf(const pugi::xml_node& element) {
    std::vector<double> numbers;
    std::ranges::transform(wordsOf(element), std::back_inserter(numbers), numberOf);
    return numbers;
}

Index::Index(const pugi::xml_node& root) {
    for (std::vector open = {root}; !open.empty();) {
        const pugi::xml_node parent = open.back();
        open.pop_back();
        for (const pugi::xml_node child : parent.children()) {
            // Exporters give a node's id to other things too, and channels mean the node.
            if (const std::string_view id = child.attribute("id").value();
                !id.empty() && (!elements_.contains(id) || child.name() == std::string_view("node")))
                elements_[id] = child;
            open.push_back(child);
        }
    }
}

pugi::xml_node Index::operator[](std::string_view id) const {
    const auto found = elements_.find(id.substr(id.starts_with('#') ? 1 : 0));
    return found == elements_.end() ? pugi::xml_node() : found->second;
}

pugi::xml_node Index::input(const pugi::xml_node& owner, const char* semantic) const {
    return (*this)[owner.find_child_by_attribute("input", "semantic", semantic).attribute("source").value()];
}

Channel::Channel(const pugi::xml_node& element, const Index& index) {
    const std::string_view target = element.attribute("target").value();
    const std::size_t slash = target.find('/');
    const std::size_t member =
        std::min(slash == std::string_view::npos ? target.find('(') : target.find_first_of(".(", slash), target.size());
    id = target.substr(0, std::min(slash, member));
    if (slash != std::string_view::npos) sid = target.substr(slash + 1, member - slash - 1);
    firstNumber = memberNumber(target.substr(member));

    const pugi::xml_node sampler = index[element.attribute("source").value()];
    if (sampler.empty()) refuse("the channel for '{}' has no sampler", target);
    const pugi::xml_node output = index.input(sampler, "OUTPUT").child("float_array");
    if (output.empty()) return; // Such as a switch for visibility.
    times = numbersOf(index.input(sampler, "INPUT").child("float_array"));
    // A NaN among them is repaired later.
    std::ranges::transform(wordsOf(output), std::back_inserter(values),
                           [](std::string_view word) { return isNonFinite(word) ? NAN : numberOf(word); });
    if (times.empty() ? !values.empty() : values.empty() || values.size() % times.size() != 0)
        refuse("the channel for '{}' has {} times for {} numbers", target, times.size(), values.size());
    if (!std::ranges::is_sorted(times)) refuse("the key times for '{}' go backwards", target);
    if (!times.empty()) width = values.size() / times.size();

    const std::vector<std::string_view> kinds = wordsOf(index.input(sampler, "INTERPOLATION").child("Name_array"));
    for (std::size_t key = 0; key + 1 < times.size(); ++key) {
        const std::string_view kind = kinds.empty() ? "LINEAR" : kinds[std::min(key, kinds.size() - 1)];
        holds.push_back(kind == "STEP");
        isCurved = isCurved || (kind != "STEP" && kind != "LINEAR");
    }
}

void Channel::apply(double time, std::span<double> numbers) const {
    const std::size_t key = std::max<std::size_t>(std::ranges::upper_bound(times, time) - times.begin(), 1) - 1;
    const bool mixes = key + 1 < times.size() && time > times[key] && !holds[key];
    const double share = mixes ? (time - times[key]) / (times[key + 1] - times[key]) : 0;
    for (std::size_t i = 0; i < width; ++i)
        numbers[firstNumber + i] =
            std::lerp(values[key * width + i], values[(mixes ? key + 1 : key) * width + i], share);
}

bool Channel::moves() const {
    return !values.empty() &&
           !std::equal(values.begin() + static_cast<std::ptrdiff_t>(width), values.end(), values.begin());
}

} // namespace rigscope::collada
