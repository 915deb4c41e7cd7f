#include "engine/edit/model/influences.h"
#include "engine/edit/model_edits.h"
#include "engine/edit/rework.h"
#include "engine/inspect/weight_faults.h"
#include "engine/model/skinning.h"

#include <algorithm>

namespace rigscope {

edits::Influences edits::tidied(std::span<const Influence> influences) {
    Influences merged;
    for (const Influence& influence : influences) {
        const auto same = std::ranges::find(merged, influence.joint, &Influence::joint);
        if (same == merged.end())
            merged.push_back(influence);
        else
            same->weight += influence.weight;
    }
    std::erase_if(merged, [](const Influence& influence) { return influence.weight <= 0; });
    double sum = 0;
    for (const Influence& influence : merged) sum += influence.weight;
    for (Influence& influence : merged) influence.weight = static_cast<float>(influence.weight / sum);
    std::ranges::stable_sort(merged, std::greater{}, &Influence::weight);
    return merged;
}

void edits::replaceInfluences(Primitive& primitive, const std::function<Influences(std::uint32_t)>& influencesOf) {
    std::vector<Influences> all(primitive.positions.size());
    std::size_t width = 4;
    for (std::uint32_t vertex = 0; vertex < all.size(); ++vertex) {
        all[vertex] = tidied(influencesOf(vertex));
        width = std::max(width, (all[vertex].size() + 3) / 4 * 4);
    }
    primitive.influencesPerVertex = static_cast<int>(width);
    primitive.influences.assign(all.size() * width, {});
    for (std::size_t vertex = 0; vertex < all.size(); ++vertex)
        std::ranges::copy(all[vertex], &primitive.influences[vertex * width]);
}

Result<Model> applyEdit(const NormalizeWeights& /*edit*/, const Model& model) {
    edits::Rework rework(model);
    std::map<int, int> neutralBoneUnder;
    for (int skin = 0; skin < std::ssize(rework.skins); ++skin) {
        // glTF has no vertices without weights. On a bone of their own they look as before, and are still reported.
        const auto neutralJoint = [&] {
            const int first = rework.skins[skin].joints.front();
            if (!neutralBoneUnder.contains(first))
                neutralBoneUnder[first] = rework.addNode({std::string(neutralBoneName), first});
            const int joint = rework.addJoint(skin, neutralBoneUnder[first]);
            rework.skins[skin].inverseBinds[joint] = rework.skins[skin].inverseBinds.front();
            return static_cast<std::uint32_t>(joint);
        };
        rework.changeSkinned(skin, [&](Primitive& primitive) {
            edits::replaceInfluences(primitive, [&](std::uint32_t vertex) {
                const std::span<const Influence> own = primitive.influencesOf(vertex);
                return weightSum(own) > 0 ? edits::Influences(own.begin(), own.end())
                                          : edits::Influences{{neutralJoint(), 1}};
            });
        });
    }
    return std::move(rework).finish();
}

} // namespace rigscope
