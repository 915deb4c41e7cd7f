#include "engine/edit/model_edits.h"
#include "engine/edit/rework.h"

#include <algorithm>

namespace rigscope {

Result<Model> applyEdit(const MergeSkins& /*edit*/, const Model& model) {
    edits::Rework rework(model);
    if (rework.skins.size() < 2) return std::move(rework).finish();
    // Skins of one armature mostly differ only in the space that their meshes were bound in.
    rework.bakeBindSpace();

    Skin merged{rework.skins.front().name};
    std::multimap<int, std::uint32_t> jointsFor;
    const auto jointFor = [&](int node, const glm::mat4& inverseBind, bool hasWeights) {
        const auto [first, last] = jointsFor.equal_range(node);
        for (auto known = first; known != last; ++known)
            if (!hasWeights || edits::isAlmost(merged.inverseBinds[known->second], inverseBind)) return known->second;
        merged.joints.push_back(first == last ? node : rework.addNode({rework.nodes[node].name, node}));
        merged.inverseBinds.push_back(inverseBind);
        return jointsFor.emplace(node, merged.joints.size() - 1)->second;
    };
    for (int index = 0; index < std::ssize(rework.skins); ++index) {
        const Skin& skin = rework.skins[index];
        const std::vector<bool> hasWeights = rework.weightedJoints(index);
        std::vector<std::uint32_t> newIndex(skin.joints.size());
        for (std::size_t joint = 0; joint < newIndex.size(); ++joint)
            newIndex[joint] = jointFor(skin.joints[joint], skin.inverseBinds[joint], hasWeights[joint]);
        rework.changeSkinned(index, [&](Primitive& primitive) { edits::renumberJoints(primitive, newIndex); });
    }
    for (MeshInstance& instance : rework.instances) instance.skin = std::min(instance.skin, 0);
    rework.skins = {std::move(merged)};
    rework.addArmature();
    rework.orderParentsFirst();
    return std::move(rework).finish();
}

} // namespace rigscope
