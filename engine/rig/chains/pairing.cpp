#include "engine/rig/chains/pairing.h"

#include "engine/model/hierarchy.h"

#include <algorithm>

namespace rigscope::chains {

void Pairing::pair(int source, int target) {
    unpairSource(source);
    if (sourceOf[target] != noNode) unpairSource(sourceOf[target]);
    targetOf[source] = target;
    sourceOf[target] = source;
}

void Pairing::unpairSource(int source) {
    if (targetOf[source] != noNode) sourceOf[targetOf[source]] = noNode;
    targetOf[source] = noNode;
}

int Pairing::count() const {
    return static_cast<int>(std::ssize(targetOf) - std::ranges::count(targetOf, noNode));
}

std::vector<bool> rigNodes(const Model& model) {
    const Skeleton& skeleton = model.skeleton;
    std::vector<bool> inRig = animatedNodes(skeleton, model.clips);
    for (int node = 0; node < skeleton.size(); ++node) {
        const int parent = skeleton.node(node).parent;
        const bool isBone = skeleton.skins().empty() ? inRig[node] || model.clips.empty() : skeleton.isJoint(node);
        inRig[node] = isBone || (parent != noNode && inRig[parent]);
    }
    return inRig;
}

Pairing pairNodes(const Skeleton& source, const Skeleton& target, const BoneMap& map) {
    Pairing pairing{std::vector(source.size(), noNode), std::vector(target.size(), noNode)};
    const std::vector<NodeMatch> matches = matchNames(target, source, map);
    // Two copies of one hierarchy pair up even where names are missing or repeated.
    const bool sameLayout = source.layout() == target.layout();
    for (int node = 0; node < source.size(); ++node)
        if (const int partner = sameLayout ? node : matches[node].node; partner != noNode) pairing.pair(node, partner);
    for (const auto& [from, to] : map) {
        const std::optional<int> node = findLabelled(source, from);
        if (!node) continue;
        if (to.empty()) pairing.unpairSource(*node);
        if (const std::optional<int> partner = findLabelled(target, to)) pairing.pair(*node, *partner);
    }
    return pairing;
}

Pairing pairBones(const Model& source, const Model& target, const BoneMap& map) {
    Pairing pairing = pairNodes(source.skeleton, target.skeleton, map);
    const std::vector<bool> inSource = rigNodes(source);
    const std::vector<bool> inTarget = rigNodes(target);
    // A skin says best where its rig begins.
    const bool targetKnows = !target.skeleton.skins().empty();
    const bool sourceKnows = !source.skeleton.skins().empty();
    // A skinned mesh's node means nothing, though a rigid part of the other rig may have its name.
    for (const MeshInstance& instance : source.instances)
        if (sourceKnows && !inSource[instance.node] && !map.contains(source.skeleton.label(instance.node)))
            pairing.unpairSource(instance.node);
    for (int node = 0; node < source.skeleton.size(); ++node) {
        const int partner = pairing.targetOf[node];
        if (partner == noNode || map.contains(source.skeleton.label(node))) continue;
        if (!(targetKnows ? inTarget[partner] : inSource[node] || (!sourceKnows && inTarget[partner])))
            pairing.unpairSource(node);
    }
    return pairing;
}

std::vector<int> pairedAncestors(const Skeleton& skeleton, std::span<const int> partners) {
    std::vector<int> ancestors(skeleton.size(), noNode);
    for (int node = 0; node < skeleton.size(); ++node)
        if (const int parent = skeleton.node(node).parent; parent != noNode)
            ancestors[node] = partners[parent] != noNode ? parent : ancestors[parent];
    return ancestors;
}

} // namespace rigscope::chains
