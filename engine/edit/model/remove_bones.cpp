#include "engine/core/bone_names.h"
#include "engine/edit/model_edits.h"
#include "engine/edit/rework.h"
#include "engine/model/hierarchy.h"
#include "engine/model/skinning.h"

#include <algorithm>

namespace rigscope {

Result<Model> applyEdit(const RemoveBones& edit, const Model& model) {
    const Skeleton& skeleton = model.skeleton;
    const std::vector<float> weights = weightsOfNodes(model);
    std::vector<bool> isNamedSo(skeleton.size());
    std::vector<bool> isNeeded(skeleton.size());
    for (int node = 0; node < skeleton.size(); ++node) {
        const Node& entry = skeleton.node(node);
        const bool isUnderControl =
            edit.controls && entry.parent != noNode && isNamedSo[entry.parent] && isEndBoneName(entry.name);
        isNamedSo[node] = isUnderControl || (edit.ends && isEndBoneName(entry.name)) ||
                          (edit.controls && isControlBoneName(entry.name));
        isNeeded[node] = !isNamedSo[node] || weights[node] > 0 || edit.keep.contains(entry.name);
    }
    for (const MeshInstance& instance : model.instances) isNeeded[instance.node] = true;
    for (const auto& role : model.humanoidTable) isNeeded[role.second] = true;
    for (const Collider& collider : model.avatar.colliders)
        if (collider.node != noNode) isNeeded[collider.node] = true;
    // A spring's tail is an end bone.
    std::vector<bool> swings(skeleton.size());
    for (const SpringJoint& joint : model.avatar.springs)
        if (joint.node != noNode) swings[joint.node] = true;
    for (int node = 0; node < skeleton.size(); ++node)
        if (const int parent = skeleton.node(node).parent; swings[node] || (parent != noNode && swings[parent]))
            isNeeded[node] = true;
    // A skin needs a joint.
    for (const Skin& skin : skeleton.skins())
        if (!skin.joints.empty() && std::ranges::none_of(skin.joints, [&](int joint) { return isNeeded[joint]; }))
            isNeeded[skin.joints.front()] = true;
    isNeeded = withAncestors(skeleton, std::move(isNeeded));
    if (std::ranges::count(isNeeded, false) == 0) return fail("it has no such bones that could be spared");

    edits::Rework rework(model);
    for (int skin = 0; skin < std::ssize(rework.skins); ++skin) {
        std::vector<int> kept;
        for (int index = 0; index < std::ssize(rework.skins[skin].joints); ++index)
            if (isNeeded[rework.skins[skin].joints[index]]) kept.push_back(index);
        rework.reorderJoints(skin, kept);
    }
    for (int node = 0; node < skeleton.size(); ++node)
        if (!isNeeded[node]) rework.removeNode(node);
    return std::move(rework).finish();
}

} // namespace rigscope
