#include "engine/rig/chains/drivers.h"

#include "engine/model/hierarchy.h"
#include "engine/rig/chains/pairing.h"

#include <algorithm>

namespace rigscope::chains {
namespace {

Result<int> boneOf(const Model& model, const std::string& label) {
    const int node = findLabelled(model.skeleton, label).value_or(noNode);
    if (node == noNode) return fail("the map names the bone '{}', which {} does not have", label, model.fileName());
    return node;
}

struct Chain {
    std::vector<int> nodes;
    std::vector<float> marks = {}; ///< How far along each bone starts, from 0; then 1, for the last one's tip.

    [[nodiscard]] int size() const { return static_cast<int>(nodes.size()); }
    [[nodiscard]] float middleOf(int bone) const { return (marks[bone] + marks[bone + 1]) / 2; }
};

Result<Chain> chainOf(const Model& model, const Pose& pose, const std::string& firstLabel,
                      const std::string& lastLabel) {
    const Result<int> first = boneOf(model, firstLabel);
    const Result<int> last = boneOf(model, lastLabel);
    if (!first || !last) return errorOf(first ? last : first);
    Chain chain;
    for (int node = *last; node != *first; node = model.skeleton.node(node).parent) {
        if (node == noNode)
            return fail("'{}' to '{}' is no chain in {}: the last bone must lie below the first", firstLabel, lastLabel,
                        model.fileName());
        if (!model.skeleton.node(node).hidden) chain.nodes.push_back(node);
    }
    chain.nodes.push_back(*first);
    std::ranges::reverse(chain.nodes);

    // Files do not say how long a last bone is, so it counts as long as the one before.
    chain.marks = {0};
    float length = 0;
    for (int bone = 0; bone < chain.size(); ++bone) {
        if (bone + 1 < chain.size())
            length =
                glm::distance(originOf(pose.model[chain.nodes[bone]]), originOf(pose.model[chain.nodes[bone + 1]]));
        chain.marks.push_back(chain.marks.back() + length);
    }
    const float total = chain.marks.back();
    for (int mark = 0; mark <= chain.size(); ++mark)
        chain.marks[mark] = total > 0 ? chain.marks[mark] / total : static_cast<float>(mark) / chain.size();
    return chain;
}

float fractionBetween(float from, float to, float value) {
    return to > from ? (value - from) / (to - from) : 0;
}

glm::vec3 pointAlong(const Chain& chain, const Pose& pose, float mark) {
    int bone = 0;
    while (bone + 2 < chain.size() && chain.marks[bone + 1] <= mark) ++bone;
    return glm::mix(originOf(pose.model[chain.nodes[bone]]),
                    originOf(pose.model[chain.nodes[std::min(bone + 1, chain.size() - 1)]]),
                    fractionBetween(chain.marks[bone], chain.marks[bone + 1], mark));
}

/// Each bone takes the rotation that the source has equally far along. Chains of one count go bone by bone.
Driver driverAlong(const Chain& source, const Pose& sourcePose, const Chain& target, int bone) {
    const Chain& spacing = source.size() == target.size() ? source : target;
    const float middle = spacing.middleOf(bone);
    int at = source.size() == target.size() ? bone : 0;
    while (at + 1 < source.size() && source.middleOf(at + 1) < middle) ++at;
    const int next = std::min(at + 1, source.size() - 1);
    return {target.nodes[bone],
            source.nodes[at],
            source.nodes[next],
            std::clamp(fractionBetween(source.middleOf(at), source.middleOf(next), middle), 0.F, 1.F),
            bone == 0 ? source.nodes.front() : noNode,
            pointAlong(source, sourcePose, spacing.marks[bone])};
}

Result<> checkEnoughNames(const Model& source, const Model& target, const Pairing& pairing) {
    const auto sourceBones = std::ranges::count(rigNodes(source), true);
    const auto targetBones = std::ranges::count(rigNodes(target), true);
    if (2 * pairing.count() > std::min(sourceBones, targetBones) &&
        4 * pairing.count() >= std::max(sourceBones, targetBones))
        return {};
    return fail(
        "too few bones have equal names ({} of the {} in {} and the {} in {}), so a map of bones or chains is needed",
        pairing.count(), sourceBones, source.fileName(), targetBones, target.fileName());
}

} // namespace

Result<> checkNames(const Model& source, const Model& target, const BoneMap& map) {
    for (const auto& [from, to] : map)
        for (const Result<int>& bone : {boneOf(source, from), boneOf(target, to)})
            if (!bone && !to.empty()) return errorOf(bone);
    return {};
}

Result<std::vector<Driver>> findDrivers(const Model& source, const Pose& sourcePose, const Model& target,
                                        const Pose& targetPose, const BoneMap& map, std::span<const ChainPair> chains) {
    const bool isByHand =
        !chains.empty() || std::ranges::any_of(map, [](const auto& entry) { return !entry.second.empty(); });
    Pairing pairing = pairBones(source, target, map);
    if (!isByHand)
        if (const Result<> enough = checkEnoughNames(source, target, pairing); !enough) return errorOf(enough);

    std::map<int, Driver> byTarget;
    for (const ChainPair& pair : chains) {
        const Result<Chain> from = chainOf(source, sourcePose, pair.sourceFirst, pair.sourceLast);
        const Result<Chain> to = chainOf(target, targetPose, pair.targetFirst, pair.targetLast);
        if (!from || !to) return errorOf(from ? to : from);
        for (const int node : from->nodes)
            if (!map.contains(source.skeleton.label(node))) pairing.unpairSource(node);
        for (int bone = 0; bone < to->size(); ++bone)
            byTarget.try_emplace(to->nodes[bone], driverAlong(*from, sourcePose, *to, bone));
    }
    for (int node = 0; node < source.skeleton.size(); ++node)
        if (const int partner = pairing.targetOf[node]; partner != noNode)
            byTarget.try_emplace(partner, Driver{partner, node, node, 0, node, originOf(sourcePose.model[node])});

    std::vector<Driver> drivers;
    drivers.reserve(byTarget.size());
    for (const auto& [node, driver] : byTarget) drivers.push_back(driver);
    if (drivers.empty()) return fail("{} and {} have no bones to pair", source.fileName(), target.fileName());
    return drivers;
}

} // namespace rigscope::chains
