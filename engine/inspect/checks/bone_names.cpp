#include "engine/core/name_suggestions.h"
#include "engine/core/text.h"
#include "engine/inspect/checks/checks.h"

#include <algorithm>
#include <set>

namespace rigscope::checks {
namespace {

/// The joints of all skins, grouped by their names as `spell` gives them.
template <typename Spell>
std::map<std::string, std::vector<int>> jointsByName(const Subject& subject, Spell spell) {
    std::map<std::string, std::vector<int>> groups;
    for (int node = 0; node < subject.skeleton.size(); ++node)
        if (subject.skeleton.isJoint(node)) groups[spell(subject.skeleton.node(node).name)].push_back(node);
    return groups;
}

} // namespace

Findings missingBone(const Subject& subject) {
    Findings findings;
    std::optional<NameSuggester> suggester;
    for (const std::string& name : subject.options.requiredBones) {
        if (subject.skeleton.find(name)) continue;
        if (!suggester) suggester.emplace(subject.skeleton.names());
        const std::vector<std::string> like = suggester->suggest(name);
        findings.push_back(
            {.id = "missing-bone",
             .severity = Severity::error,
             .message = fmt::format("There is no bone '{}', so whatever is attached to it will not appear.", name),
             .fix = like.empty() ? "Add the bone to the rig, and export with all bones."
                                 : fmt::format("Use '{}', or add the bone to the rig.", like.front()),
             .bone = name,
             .suggestions = like});
    }
    return findings;
}

Findings duplicateName(const Subject& subject) {
    Findings findings;
    const auto report = [&](int node, std::string message) {
        findings.push_back({.id = "duplicate-name",
                            .severity = Severity::error,
                            .message = std::move(message),
                            .fix = "Give every joint a name of its own.",
                            .bone = subject.skeleton.label(node)});
    };
    for (const auto& [name, nodes] : jointsByName(subject, std::identity())) {
        if (name.empty())
            report(nodes[0], fmt::format("The skin has {} without a name, which nothing can bind to.",
                                         counted(nodes.size(), "joint")));
        else if (nodes.size() > 1)
            report(nodes[0], fmt::format("{} joints are named '{}', so clips and attachments cannot tell them apart.",
                                         nodes.size(), name));
    }
    for (const EngineProfile& engine : subject.options.engines)
        for (const auto& [spelled, nodes] :
             jointsByName(subject, [&](const std::string& name) { return engine.spell(name); })) {
            std::set<std::string> distinct;
            for (const int node : nodes) distinct.insert(subject.skeleton.node(node).name);
            const std::vector<std::string> names(distinct.begin(), distinct.end());
            if (names.size() > 1 || (spelled.empty() && !names[0].empty()))
                report(nodes[0], fmt::format("{} turns {} into '{}'.", engine.title, quotedList(names), spelled));
        }
    return findings;
}

Findings sidesSwapped(const Subject& subject) {
    struct Pair {
        int left;
        int right;
        glm::vec3 leftwards;
    };
    const Skeleton& skeleton = subject.skeleton;
    std::vector<Pair> pairs;
    glm::vec3 spread(0);
    for (int node = 0; node < skeleton.size(); ++node) {
        if (!subject.isBone[node] || sideOf(skeleton.node(node).name) != Side::left) continue;
        const std::optional<int> twin = skeleton.find(mirroredName(skeleton.node(node).name).value_or(""));
        if (!twin) continue;
        const glm::vec3 leftwards = originOf(subject.rest.model[node]) - originOf(subject.rest.model[*twin]);
        if (glm::length(leftwards) < 0.01F * subject.height) continue;
        pairs.push_back({node, *twin, leftwards});
        spread += glm::abs(glm::normalize(leftwards));
    }
    int axis = spread.z > spread.x ? 2 : 0;
    if (spread.y > spread[axis]) axis = 1;
    const auto positive = std::ranges::count_if(pairs, [&](const Pair& pair) { return pair.leftwards[axis] > 0; });
    // In a tie, glTF's convention decides: a character's left is +x.
    const float usual = 2 * positive >= std::ssize(pairs) ? 1 : -1;

    Findings findings;
    std::set<int> swapped;
    for (const Pair& pair : pairs) {
        if (pair.leftwards[axis] * usual > -0.5F * glm::length(pair.leftwards)) continue;
        swapped.insert(pair.left);
        if (swapped.contains(skeleton.visibleParent(pair.left))) continue;
        findings.push_back({.id = "sides-swapped",
                            .message = fmt::format("'{}' and '{}' lie the other way round from most left/right pairs.",
                                                   skeleton.label(pair.left), skeleton.label(pair.right)),
                            .fix = "Swap their names.",
                            .bone = skeleton.label(pair.left)});
    }
    return findings;
}

} // namespace rigscope::checks
