#include "engine/core/name_suggestions.h"

#include "engine/core/text.h"

#include <algorithm>
#include <limits>
#include <map>

namespace rigscope {
namespace {

constexpr float unrelated = std::numeric_limits<float>::infinity();

std::string bodyPart(BoneName name) {
    static const std::vector<std::string_view> rigPrefixes = {"def", "j", "bip", "c", "b", "cc", "base"};
    static const std::map<std::string_view, std::string_view> commonNames = {
        {"arm", "upperarm"},   {"shldr", "upperarm"}, {"forearm", "lowerarm"},  {"upleg", "upperleg"},
        {"thigh", "upperleg"}, {"leg", "lowerleg"},   {"calf", "lowerleg"},     {"shin", "lowerleg"},
        {"pelvis", "hips"},    {"hip", "hips"},       {"clavicle", "shoulder"}, {"collar", "shoulder"},
        {"toebase", "toes"},   {"toe", "toes"},       {"toe0", "toes"},         {"ball", "toes"},
        {"ankle", "foot"},     {"spine01", "spine"},  {"neck01", "neck"}};
    const auto isPrefix = [](const std::string& word) {
        return std::ranges::count(rigPrefixes, word) > 0 || word.find_first_not_of("0123456789") == std::string::npos;
    };
    while (name.words.size() > 1 && isPrefix(name.words.front())) name.words.erase(name.words.begin());
    const std::string stem = name.stem();
    if (commonNames.contains(stem)) return std::string(commonNames.at(stem));
    // Some exporters number every bone: "b_RightForeArm_07".
    const std::string unnumbered = stem.substr(0, stem.find_last_not_of("0123456789") + 1);
    return commonNames.contains(unnumbered) ? std::string(commonNames.at(unnumbered)) + stem.substr(unnumbered.size())
                                            : stem;
}

/// 0 for equal texts, 1 for texts with nothing in common. One that holds the other counts as close.
float dissimilarity(std::string_view a, std::string_view b) {
    constexpr std::size_t longestCompared = 64;
    a = a.substr(0, longestCompared);
    b = b.substr(0, longestCompared);
    if (a.size() > b.size()) std::swap(a, b);
    if (b.empty()) return 0;
    const float edits = static_cast<float>(editDistance(a, b)) / static_cast<float>(b.size());
    return a.size() >= 3 && b.find(a) != std::string_view::npos ? edits / 2 : edits;
}

} // namespace

std::string bodyPartOf(std::string_view name) {
    return bodyPart(parseBoneName(name));
}

NameSuggester::Entry::Entry(std::string_view spelling) : name(spelling), loose(looseName(spelling)) {
    BoneName parsed = parseBoneName(spelling);
    side = parsed.side;
    part = bodyPart(std::move(parsed));
}

NameSuggester::NameSuggester(std::span<const std::string> names) {
    for (const std::string& name : names)
        if (!name.empty()) entries_.emplace_back(name);
}

template <typename Distance>
std::vector<std::string> NameSuggester::ranked(std::size_t most, float cutOff, Distance distance) const {
    std::vector<std::pair<float, const Entry*>> close;
    for (const Entry& entry : entries_)
        if (const float far = distance(entry); far <= cutOff) close.emplace_back(far, &entry);
    std::ranges::sort(close);
    std::vector<std::string> names;
    for (const auto& [far, entry] : close)
        if (names.size() < most && std::ranges::count(names, entry->name) == 0) names.push_back(entry->name);
    return names;
}

std::vector<std::string> NameSuggester::suggest(std::string_view wanted, std::size_t most) const {
    Entry query(wanted);
    // "fingertipr" shows its side only beside the "finger_tip.r" that it was meant to be.
    if (const auto same = std::ranges::find(entries_, query.loose, &Entry::loose);
        same != entries_.end() && query.side == Side::none)
        query = *same;
    return ranked(most, 0.45F, [&](const Entry& entry) {
        if (areOpposite(query.side, entry.side)) return unrelated;
        if (entry.loose == query.loose) return 0.F;
        return 0.01F + dissimilarity(query.part, entry.part) + (query.side == entry.side ? 0.F : 0.15F);
    });
}

std::vector<std::string> NameSuggester::nearest(std::string_view wanted, std::size_t most) const {
    const std::string lower = lowerCase(wanted);
    return ranked(most, 1, [&](const Entry& entry) { return dissimilarity(lower, lowerCase(entry.name)); });
}

} // namespace rigscope
