#include "engine/core/name_suggestions.h"
#include "engine/core/text.h"
#include "engine/inspect/checks/checks.h"
#include "engine/inspect/engines/behaviour.h"

#include <algorithm>
#include <set>

namespace rigscope::checks {
namespace {

/// The joints of all skins, grouped by what `nameOf` gives for each.
template <typename NameOf>
std::map<std::string, std::vector<int>> jointsByName(const Subject& subject, NameOf nameOf) {
    std::map<std::string, std::vector<int>> groups;
    for (int node = 0; node < subject.skeleton.size(); ++node)
        if (subject.skeleton.isJoint(node)) groups[nameOf(node)].push_back(node);
    return groups;
}

Finding noSuchBone(const std::string& name, std::string message, std::vector<std::string> like) {
    return {.id = "missing-bone",
            .severity = Severity::error,
            .message = std::move(message),
            .fix = like.empty() ? "Add the bone to the rig, and export with all bones."
                                : fmt::format("Use '{}', or add the bone to the rig.", like.front()),
            .bone = name,
            .suggestions = std::move(like)};
}

/// Words the finding for a name that is not among some names. Their suggester is made once, when it is first needed.
class AbsentBones {
public:
    explicit AbsentBones(std::vector<std::string> names) : names_(std::move(names)) { std::erase(names_, ""); }

    Finding findingFor(const std::string& name) {
        if (!suggester_) suggester_.emplace(names_);
        return noSuchBone(name,
                          fmt::format("There is no bone '{}', so whatever is attached to it will not appear.", name),
                          suggester_->suggest(name));
    }

private:
    std::vector<std::string> names_;
    std::optional<NameSuggester> suggester_;
};

/// For a node that the file calls `name`, and the engine `spelled`.
Finding unknownTo(const EngineProfile& engine, const std::string& name, const std::string& spelled) {
    if (spelled.empty())
        return noSuchBone(
            name, fmt::format("{} cannot look up '{}': it keeps only the skin's joints.", engine.title, name), {});
    Finding finding = noSuchBone(
        name, fmt::format("{} calls '{}' '{}', so the game finds nothing by that name.", engine.title, name, spelled),
        {spelled});
    finding.fix = fmt::format("Ask for '{}' in the game.", spelled);
    return finding;
}

/// Whether no engine has to tell those joints apart by their names alone.
bool pathsSuffice(const Subject& subject, std::span<const int> nodes) {
    std::set<std::string> paths;
    for (const int node : nodes) paths.insert(subject.skeleton.path(node));
    return paths.size() == nodes.size() && !subject.options.engines.empty() &&
           std::ranges::all_of(subject.options.engines, [&](const EngineProfile& engine) {
               return engines::behavioursOf(engine, subject.model).has(engines::Behaviour::bindsByPath);
           });
}

Finding sharedName(const Subject& subject, int node, Severity severity, std::string message) {
    return {.id = "duplicate-name",
            .severity = severity,
            .message = std::move(message),
            .fix = severity == Severity::error ? "Give every joint a name of its own."
                                               : "Rename the node that is no bone.",
            .bone = subject.skeleton.label(node)};
}

void addClashesIn(const EngineProfile& engine, const engines::Naming& naming, const Subject& subject,
                  Findings& findings) {
    const Skeleton& skeleton = subject.skeleton;
    const auto groups = jointsByName(subject, [&](int node) { return engine.spell(skeleton.node(node).name); });
    for (const auto& [spelled, nodes] : groups) {
        std::set<std::string> distinct;
        for (const int node : nodes) distinct.insert(skeleton.node(node).name);
        const std::vector<std::string> names(distinct.begin(), distinct.end());
        if (names.size() > 1 || (spelled.empty() && !names[0].empty()))
            findings.push_back(
                sharedName(subject, nodes[0], Severity::error,
                           fmt::format("{} turns {} into '{}'.", engine.title, quotedList(names), spelled)));
    }
    for (int node = 0; node < skeleton.size(); ++node) {
        const auto joints = groups.find(naming.wanted[node]);
        if (!naming.isRenamed(node) || joints == groups.end() || joints->second.size() > 1) continue;
        findings.push_back(
            sharedName(subject, joints->second[0], Severity::warning,
                       fmt::format("The bone '{}' shares its name with another node, so {} calls {} '{}'.",
                                   skeleton.label(joints->second[0]), engine.title,
                                   skeleton.isJoint(node) ? "the bone" : "that node", naming.names[node])));
    }
}

} // namespace

Findings missingBone(const Subject& subject) {
    const Skeleton& skeleton = subject.skeleton;
    const std::vector<EngineProfile>& profiles = subject.options.engines;
    AbsentBones inFile(skeleton.names());
    std::vector<AbsentBones> inEngine;
    inEngine.reserve(profiles.size());
    for (const engines::Naming& naming : subject.namings) inEngine.emplace_back(naming.names);
    Findings findings;
    for (const std::string& name : subject.options.requiredBones) {
        const std::optional<int> node = skeleton.find(name);
        if (profiles.empty() && !node) findings.push_back(inFile.findingFor(name));
        for (std::size_t engine = 0; engine < profiles.size(); ++engine)
            if (const engines::Naming& naming = subject.namings[engine]; !naming.find(name))
                findings.push_back(node ? unknownTo(profiles[engine], name, naming.names[*node])
                                        : inEngine[engine].findingFor(name));
    }
    for (const std::string& name : subject.options.attachedBones) {
        const std::optional<int> node = skeleton.find(name);
        if (!node) findings.push_back(inFile.findingFor(name));
        if (std::ranges::count(subject.options.behindSockets, name) > 0) continue;
        for (std::size_t engine = 0; node && engine < profiles.size(); ++engine) {
            const engines::Naming& naming = subject.namings[engine];
            if (naming.names[*node] == name) continue;
            findings.push_back(unknownTo(profiles[engine], name, naming.names[*node]));
            // The grip's code has the engine's spelling.
            if (!naming.names[*node].empty()) findings.back().severity = Severity::warning;
        }
    }
    return findings;
}

Findings duplicateName(const Subject& subject) {
    // An IQM file of clips alone has no names by design, and binds by index.
    if (subject.model.source.format == "IQM" && subject.model.instances.empty() && subject.skeleton.names().empty())
        return {};
    Findings findings;
    for (const auto& [name, nodes] :
         jointsByName(subject, [&](int node) { return subject.skeleton.node(node).name; })) {
        if (name.empty())
            findings.push_back(sharedName(subject, nodes[0], Severity::error,
                                          fmt::format("The skin has {} without a name, which nothing can bind to.",
                                                      counted(nodes.size(), "joint"))));
        else if (nodes.size() > 1 && !pathsSuffice(subject, nodes))
            findings.push_back(
                sharedName(subject, nodes[0], Severity::error,
                           fmt::format("{} joints are named '{}', so clips and attachments cannot tell them apart.",
                                       nodes.size(), name)));
    }
    for (std::size_t engine = 0; engine < subject.namings.size(); ++engine)
        addClashesIn(subject.options.engines[engine], subject.namings[engine], subject, findings);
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
