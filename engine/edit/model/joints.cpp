#include "engine/edit/body.h"
#include "engine/edit/model_edits.h"
#include "engine/edit/rework.h"
#include "engine/model/hierarchy.h"

#include <algorithm>

namespace rigscope {
namespace {

/// Adds to the skin every node between two of its joints, or between one and a node of `tops`.
void closeChains(edits::Rework& rework, int skin, const std::set<int>& tops) {
    std::set<int> joints(rework.skins[skin].joints.begin(), rework.skins[skin].joints.end());
    std::vector<bool> isSeen(rework.nodes.size());
    for (const int joint : std::vector(rework.skins[skin].joints)) {
        std::vector<int> between;
        for (int node = rework.nodes[joint].parent; node != noNode; node = rework.nodes[node].parent) {
            between.push_back(node);
            if (!joints.contains(node) && !tops.contains(node)) continue;
            for (const int link : std::exchange(between, {}))
                if (joints.insert(link).second) rework.addJoint(skin, link);
            if (isSeen[node]) break;
            isSeen[node] = true;
        }
    }
}

} // namespace

Result<Model> applyEdit(const AddJoints& edit, const Model& model) {
    const Skeleton& skeleton = model.skeleton;
    if (skeleton.skins().empty()) return fail("it has no skin to add joints to");
    edits::Rework rework(model);
    for (const std::string& name : edit.names) {
        const std::optional<int> node = skeleton.find(name);
        if (!node) return fail("there is no node '{}' to make a joint of", name);
        rework.addJoint(0, *node);
    }
    std::set<int> animated;
    for (const TrackId& track : tracksOffRest(skeleton, model.clips))
        if (track.property != Property::weights) animated.insert(track.node);
    for (int skin = 0; skin < std::ssize(rework.skins); ++skin) closeChains(rework, skin, animated);
    rework.addArmature();
    rework.orderParentsFirst();
    return std::move(rework).finish();
}

Result<Model> applyEdit(const AddRoot& edit, const Model& model) {
    const Skeleton& skeleton = model.skeleton;
    if (edit.name.empty()) return fail("the root bone needs a name");
    const std::vector<int> roots = topmostOf(skeleton, boneNodes(model));
    if (roots.empty()) return fail("it has no bones to put under a root");
    edits::Rework rework(model);
    if (edits::groundRootOf(model)) return std::move(rework).finish();

    int common = skeleton.node(roots.front()).parent;
    while (common != noNode && !std::ranges::all_of(roots, [&](int root) { return carries(skeleton, common, root); }))
        common = skeleton.node(common).parent;
    const int added = rework.addNode({edit.name, common});
    const std::vector<bool> carriesBone = withAncestors(skeleton, boneNodes(model));
    for (int node = 0; node < skeleton.size(); ++node)
        if (carriesBone[node] && skeleton.node(node).parent == common) rework.nodes[node].parent = added;
    for (int skin = 0; skin < std::ssize(rework.skins); ++skin) closeChains(rework, skin, {added});
    rework.addArmature();
    rework.orderParentsFirst();
    return std::move(rework).finish();
}

Result<Model> applyEdit(const AddArmature& /*edit*/, const Model& model) {
    edits::Rework rework(model);
    rework.addArmature();
    return std::move(rework).finish();
}

Result<Model> applyEdit(const OrderJoints& /*edit*/, const Model& model) {
    edits::Rework rework(model);
    rework.orderParentsFirst();
    return std::move(rework).finish();
}

} // namespace rigscope
