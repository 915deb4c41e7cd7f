#include "engine/edit/model_edits.h"
#include "engine/edit/rework.h"
#include "engine/model/hierarchy.h"
#include "engine/model/mesh_transform.h"
#include "engine/model/skinning.h"

#include <algorithm>

namespace rigscope {
namespace {

void bindAt(Skin& skin, std::size_t joint, const glm::mat4& transform) {
    if (const glm::mat4 inverse = glm::inverse(transform); isFinite(inverse)) skin.inverseBinds[joint] = inverse;
}

void rebindMeshes(edits::Rework& rework) {
    const Skeleton& skeleton = rework.source.skeleton;
    const Pose rest = restPose(skeleton);
    for (int index = 0; index < std::ssize(rework.skins); ++index) {
        const std::span<const glm::mat4> palette = paletteOf(skeleton, rest, index);
        rework.changeSkinned(index, [&](Primitive& primitive) {
            std::vector<Influence> drawn(primitive.influencesPerVertex);
            std::vector<glm::mat4> skinning(primitive.positions.size(), glm::mat4(0));
            for (std::size_t vertex = 0; vertex < skinning.size(); ++vertex) {
                normalizeInfluences(primitive.influencesOf(vertex), drawn);
                for (const auto& [joint, weight] : drawn) skinning[vertex] += weight * palette[joint];
            }
            transformVertices(primitive, skinning);
        });
        Skin& skin = rework.skins[index];
        for (std::size_t joint = 0; joint < skin.joints.size(); ++joint)
            bindAt(skin, joint, rest.model[skin.joints[joint]]);
    }
}

void moveJoints(edits::Rework& rework) {
    const Skeleton& skeleton = rework.source.skeleton;
    rework.bakeBindSpace();
    const std::vector<float> weights = weightsOfNodes(rework.source);
    std::vector<bool> carriesWeight(skeleton.size());
    for (int node = 0; node < skeleton.size(); ++node) carriesWeight[node] = weights[node] > 0;
    carriesWeight = withAncestors(skeleton, std::move(carriesWeight));

    // The bind pose of a bone that moves nothing, such as a socket, is often junk. Such a one stays with its parent.
    std::vector<glm::mat4> rest;
    for (int node = 0; node < skeleton.size(); ++node) {
        const int parent = skeleton.node(node).parent;
        const glm::mat4 above = parent == noNode ? glm::mat4(1) : rest[parent];
        if (const glm::mat4 local = glm::inverse(glm::dmat4(above)) * glm::dmat4(rework.bindPose().model[node]);
            skeleton.isJoint(node) && carriesWeight[node] && isFinite(local) &&
            !edits::isAlmost(local, toMatrix(skeleton.node(node).rest)))
            rework.setRest(node, decompose(local));
        rest.push_back(above * toMatrix(rework.nodes[node].rest));
    }
    for (Skin& skin : rework.skins)
        for (std::size_t joint = 0; joint < skin.joints.size(); ++joint)
            if (weights[skin.joints[joint]] == 0) bindAt(skin, joint, rest[skin.joints[joint]]);
}

} // namespace

Result<Model> applyEdit(const RestToBind& edit, const Model& model) {
    edits::Rework rework(model);
    if (edit.rebindsMeshes)
        rebindMeshes(rework);
    else
        moveJoints(rework);
    return std::move(rework).finish();
}

} // namespace rigscope
