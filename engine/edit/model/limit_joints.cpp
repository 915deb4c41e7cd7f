#include "engine/edit/model/influences.h"
#include "engine/edit/model_edits.h"
#include "engine/edit/rework.h"

#include <queue>

#include <algorithm>

namespace rigscope {
namespace {

Result<> limitSkin(edits::Rework& rework, int index, const LimitJoints& edit) {
    const Skin& skin = rework.skins[index];
    const auto count = static_cast<int>(skin.joints.size());
    // How much a joint matters: the further its vertices are from it, the further they stray once it is gone.
    std::vector<double> leverage(count);
    rework.changeSkinned(index, [&](const Primitive& primitive) {
        for (std::size_t vertex = 0; vertex < primitive.positions.size(); ++vertex)
            for (const auto& [joint, weight] : primitive.influencesOf(vertex))
                if (weight != 0)
                    leverage[joint] +=
                        std::abs(weight) *
                        (1e-9 + glm::length(transformPoint(skin.inverseBinds[joint], primitive.positions[vertex])));
    });
    std::map<int, int> indexOf;
    for (int joint = 0; joint < count; ++joint) indexOf.emplace(skin.joints[joint], joint);
    std::vector<int> parents(count, -1);
    std::vector<int> childCounts(count);
    for (int joint = 0; joint < count; ++joint) {
        int node = rework.nodes[skin.joints[joint]].parent;
        while (node != noNode && !indexOf.contains(node)) node = rework.nodes[node].parent;
        if (node != noNode) ++childCounts[parents[joint] = indexOf[node]];
    }

    // Only leaves go, so that no chain is broken.
    std::priority_queue<std::pair<double, int>> leaves;
    const auto offer = [&](int joint) {
        const bool mayGo = leverage[joint] == 0 || (edit.dropsWeighted && parents[joint] >= 0);
        if (childCounts[joint] == 0 && mayGo) leaves.emplace(-leverage[joint], joint);
    };
    for (int joint = 0; joint < count; ++joint) offer(joint);
    std::vector<bool> isDropped(count);
    for (int left = count; left > edit.most; --left) {
        if (leaves.empty())
            return fail("{} of its {} joints are needed, which is over the limit of {}", left, count, edit.most);
        const int joint = leaves.top().second;
        leaves.pop();
        isDropped[joint] = true;
        if (parents[joint] < 0) continue;
        leverage[parents[joint]] += leverage[joint];
        --childCounts[parents[joint]];
        offer(parents[joint]);
    }

    rework.changeSkinned(index, [&](Primitive& primitive) {
        edits::replaceInfluences(primitive, [&](std::uint32_t vertex) {
            edits::Influences influences = edits::tidied(primitive.influencesOf(vertex));
            for (Influence& influence : influences)
                while (isDropped[influence.joint]) influence.joint = parents[influence.joint];
            return influences;
        });
    });
    std::vector<int> kept;
    for (int joint = 0; joint < count; ++joint)
        if (!isDropped[joint]) kept.push_back(joint);
    rework.reorderJoints(index, kept);
    return {};
}

} // namespace

Result<Model> applyEdit(const LimitJoints& edit, const Model& model) {
    if (edit.most < 1) return fail("a skin needs at least one joint");
    edits::Rework rework(model);
    for (int skin = 0; skin < std::ssize(rework.skins); ++skin)
        if (std::ssize(rework.skins[skin].joints) > edit.most)
            if (const Result<> met = limitSkin(rework, skin, edit); !met) return errorOf(met);
    return std::move(rework).finish();
}

} // namespace rigscope
