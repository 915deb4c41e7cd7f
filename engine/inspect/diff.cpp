#include "engine/inspect/diff.h"

#include "engine/core/name_suggestions.h"
#include "engine/core/text.h"
#include "engine/inspect/pair_checks.h"

#include <algorithm>
#include <deque>

namespace rigscope {
namespace {

std::vector<JointEntry> listJoints(const RigSide& side, const RigSide& opposite) {
    std::map<std::string_view, int> uses;
    for (const RigSide* each : {&side, &opposite}) {
        std::map<std::string_view, int> own;
        for (const int node : each->joints) {
            const std::string& name = each->skeleton.node(node).name;
            uses[name] = std::max(uses[name], ++own[name]);
        }
    }
    std::vector<JointEntry> entries;
    for (const int node : side.joints) {
        JointEntry entry{node, side.skeleton.label(node)};
        if (side.partner[node] != noNode) entry.partner = opposite.jointIndex[side.partner[node]];
        if (entry.partner >= 0)
            entry.state = entry.partner == std::ssize(entries) ? JointState::same : JointState::moved;
        else if (uses[side.skeleton.node(node).name] > 1)
            entry.state = JointState::ambiguous;
        entries.push_back(std::move(entry));
    }
    return entries;
}

/// Twins under the pairing of names, so that it holds between two naming conventions too.
bool holdsTwin(const RigDiff& diff, std::size_t index) {
    const JointEntry& own = diff.characterJoints[index];
    const JointEntry& other = diff.otherJoints[index];
    const std::string& driver = other.partner >= 0 ? diff.characterJoints[other.partner].name : other.name;
    return areOpposite(sideOf(own.name), sideOf(driver)) && bodyPartOf(own.name) == bodyPartOf(driver);
}

bool holdsSameBone(const RigPair& pair, const RigDiff& diff, std::size_t index) {
    const JointEntry& own = diff.characterJoints[index];
    const JointEntry& other = diff.otherJoints[index];
    if (own.partner >= 0 || other.partner >= 0) return own.state == JointState::same;
    const std::string& ownName = pair.character.skeleton.node(own.node).name;
    const std::string& otherName = pair.other.skeleton.node(other.node).name;
    return sideOf(ownName) == sideOf(otherName) && bodyPartOf(ownName) == bodyPartOf(otherName);
}

void compareOrder(const RigPair& pair, RigDiff& diff) {
    const std::size_t common = std::min(diff.characterJoints.size(), diff.otherJoints.size());
    std::size_t twins = 0;
    for (std::size_t index = 0; index < common; ++index) {
        if (holdsSameBone(pair, diff, index)) continue;
        diff.misdriven.push_back(static_cast<int>(index));
        if (!holdsTwin(diff, index)) continue;
        ++twins;
        for (JointEntry* entry : {&diff.characterJoints[index], &diff.otherJoints[index]})
            if (entry->partner >= 0) entry->state = JointState::swapped;
    }
    if (!diff.misdriven.empty())
        diff.order = twins == diff.misdriven.size() ? JointOrder::mirrored : JointOrder::scrambled;
    diff.okByIndex = diff.misdriven.empty() && (common > 0 || pair.other.joints.empty());
    for (JointEntry& entry : diff.characterJoints) {
        entry.reparented = entry.partner >= 0 && pair.isReparented(entry.node);
        if (entry.reparented) diff.otherJoints[entry.partner].reparented = true;
    }
}

std::string describeOrder(const RigDiff& diff) {
    const std::size_t count = diff.characterJoints.size();
    if (diff.order == JointOrder::mirrored)
        return fmt::format("{} of {} joints are swapped left for right: binding by index mirrors the limbs",
                           diff.misdriven.size(), count);
    if (diff.order == JointOrder::scrambled)
        return fmt::format(
            "The two files list {} ({} of {} differ): binding by index drives the wrong bones",
            std::ranges::all_of(diff.otherJoints, [](const JointEntry& entry) { return entry.partner >= 0; }) ||
                    std::ranges::all_of(diff.characterJoints,
                                        [](const JointEntry& entry) { return entry.partner >= 0; })
                ? "their bones in a different order"
                : "different bones",
            diff.misdriven.size(), std::min(count, diff.otherJoints.size()));
    const std::size_t common = std::min(count, diff.otherJoints.size());
    return fmt::format("{} {} joints are in the same order: binding by index is fine",
                       count == diff.otherJoints.size() ? "All" : "The first", common);
}

std::string verdictOf(const RigPair& pair, const RigDiff& diff) {
    if (diff.otherJoints.empty())
        return fmt::format("{} has no joints and no clips to compare.", pair.other.model.fileName());
    const bool anyShared =
        std::ranges::any_of(pair.other.joints, [&](int node) { return pair.other.partner[node] != noNode; });
    if (!anyShared && !diff.okByIndex) return "The two files share no joint names: nothing binds.";
    if (diff.characterJoints.empty())
        return fmt::format("{} has no joints; its nodes bind by name.", pair.character.model.fileName());
    const bool bends = std::ranges::any_of(diff.findings, bendsPose);
    const char* fine = bends ? "finds the bones, but the rigs differ in shape" : "is fine";
    return fmt::format("{}; binding by name {}.", describeOrder(diff), diff.okByName ? fine : "misses bones");
}

void checkOrder(const RigPair& pair, const DiffOptions& options, RigDiff& diff) {
    // Only a skin gives a glTF's joints an order.
    if (diff.misdriven.empty() || (pair.other.skeleton.skins().empty() && pair.other.model.source.isGltf())) return;
    const int first = diff.misdriven.front();
    const bool breaksEngine = std::ranges::count(options.engines, BindsBy::index, &EngineProfile::bindsBy) > 0;
    diff.findings.push_back(
        {"joint-order", breaksEngine ? Severity::error : Severity::warning, pair.other.model.file,
         fmt::format("{}. Joint {} is '{}' in {} but '{}' in {}.", describeOrder(diff), first,
                     diff.characterJoints[first].name, pair.character.model.fileName(), diff.otherJoints[first].name,
                     pair.other.model.fileName()),
         pair.character.partner[diff.characterJoints[first].node] == noNode && diff.otherJoints[first].partner < 0
             ? "Export both files from the same rig, with the same names."
             : "Bind by name, use the remap table, or export the clips in the character's joint order.",
         diff.characterJoints[first].name});
}

std::vector<ClipChange> compareClips(const ClipSet& before, const ClipSet& after) {
    constexpr double sameLength = 1e-3;
    std::map<std::string, std::deque<int>> unpaired;
    for (int index = 0; index < after.size(); ++index) unpaired[after[index].name()].push_back(index);
    std::vector<bool> paired(after.size());
    std::vector<ClipChange> changes;
    for (const Clip& clip : before) {
        ClipChange change{clip.label(), clip.duration()};
        if (std::deque<int>& namesakes = unpaired[clip.name()]; !namesakes.empty()) {
            change.after = after[namesakes.front()].duration();
            paired[namesakes.front()] = true;
            namesakes.pop_front();
        }
        if (!change.after || std::abs(*change.after - clip.duration()) > sameLength)
            changes.push_back(std::move(change));
    }
    for (int index = 0; index < after.size(); ++index)
        if (!paired[index]) changes.push_back({after[index].label(), std::nullopt, after[index].duration()});
    return changes;
}

} // namespace

std::string_view toString(JointOrder order) {
    if (order == JointOrder::same) return "same";
    return order == JointOrder::mirrored ? "mirrored" : "scrambled";
}

bool bendsPose(const Finding& finding) {
    return finding.severity > Severity::info &&
           std::ranges::count(
               std::array{"parent-differs", "rest-rotation", "rest-direction", "unit-scale", "up-axis", "proportions"},
               finding.id) > 0;
}

std::vector<int> RigDiff::remap() const {
    std::vector<int> indices;
    indices.reserve(characterJoints.size());
    for (const JointEntry& entry : characterJoints) indices.push_back(entry.partner);
    return indices;
}

RigDiff diffRigs(const Model& character, const Model& other, const DiffOptions& options) {
    const RigPair pair(character, other, options.boneMap, options.skin);
    RigDiff diff{listJoints(pair.character, pair.other), listJoints(pair.other, pair.character)};
    compareOrder(pair, diff);
    checkOrder(pair, options, diff);
    diff.okByName = checkNames(pair, diff.findings);
    diff.okByPath = checkHierarchy(pair, options, diff.findings) && diff.okByName;
    checkRestPose(pair, options.thresholds, diff.findings);
    sortBySeverity(diff.findings);
    diff.verdict = verdictOf(pair, diff);
    diff.clipChanges = compareClips(character.clips, other.clips);
    return diff;
}

} // namespace rigscope
