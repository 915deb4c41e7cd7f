#include "engine/inspect/rig_pair.h"

#include "engine/core/bone_names.h"

namespace rigscope {

RigSide::RigSide(const Model& source, int skin)
    : model(source), joints(jointOrder(skeleton, model.clips, skin)), jointIndex(skeleton.size(), -1),
      partner(skeleton.size(), noNode) {
    for (int index = static_cast<int>(joints.size()) - 1; index >= 0; --index) jointIndex[joints[index]] = index;
}

RigPair::RigPair(const Model& characterModel, const Model& otherModel, const BoneMap& map, int skin)
    : character(characterModel, skin), other(otherModel, 0),
      binding(Binding::byName(character.skeleton, other.skeleton, map)) {
    for (int node = 0; node < other.skeleton.size(); ++node) {
        other.partner[node] = binding.matches()[node].node;
        if (other.partner[node] != noNode) character.partner[other.partner[node]] = node;
    }
}

int RigPair::jointParent(const RigSide& side, const RigSide& opposite, int node) {
    // With no skin, a file's joints include whatever lies above the animated nodes, such as the armature's own node.
    const auto counts = [&](int ancestor) {
        const int partner = side.partner[ancestor];
        if (!side.skeleton.skins().empty()) return side.jointIndex[ancestor] >= 0;
        return partner != noNode && (opposite.jointIndex[partner] >= 0 || opposite.skeleton.skins().empty());
    };
    int parent = side.skeleton.visibleParent(node);
    while (parent != noNode && !counts(parent)) parent = side.skeleton.visibleParent(parent);
    return parent;
}

bool RigPair::isReparented(int characterNode) const {
    const int otherNode = character.partner[characterNode];
    if (otherNode == noNode) return false;
    const int parent = jointParent(character, other, characterNode);
    const int otherParent = jointParent(other, character, otherNode);
    // A parent that is a joint in one file and a plain node in the other is still the same parent.
    const int directParent = character.skeleton.visibleParent(characterNode);
    if (directParent != noNode && character.partner[directParent] != noNode &&
        character.partner[directParent] == other.skeleton.visibleParent(otherNode))
        return false;
    if (parent == noNode || otherParent == noNode) return parent != otherParent;
    // Two parents that both lack a partner are one bone under two names: a matter of naming, not of hierarchy.
    const bool renamed = character.partner[parent] == noNode && other.partner[otherParent] == noNode;
    return character.partner[parent] != otherParent && !renamed;
}

int RigPair::boneInPlaceOf(int otherNode) const {
    const Node& wanted = other.skeleton.node(otherNode);
    if (wanted.parent == noNode || other.partner[wanted.parent] == noNode) return noNode;
    for (const int joint : character.joints) {
        const Node& node = character.skeleton.node(joint);
        if (character.partner[joint] == noNode && node.parent == other.partner[wanted.parent] &&
            glm::distance(node.rest.translation, wanted.rest.translation) <
                0.02F * glm::length(wanted.rest.translation) &&
            !areOpposite(sideOf(node.name), sideOf(wanted.name)))
            return joint;
    }
    return noNode;
}

std::vector<std::string> RigPair::freeBoneNames() const {
    const std::vector<bool> isBone = boneNodes(character.model);
    const bool hasBones = !character.joints.empty();
    std::vector<std::string> names;
    for (int node = 0; node < character.skeleton.size(); ++node)
        if ((isBone[node] || !hasBones) && character.partner[node] == noNode)
            names.push_back(character.skeleton.node(node).name);
    return names;
}

} // namespace rigscope
