#include "engine/edit/model_edits.h"
#include "engine/edit/rework.h"
#include "engine/model/hierarchy.h"
#include "engine/model/mesh_transform.h"

#include <algorithm>

namespace rigscope {
namespace {

glm::mat3 diagonal(const glm::vec3& factors) {
    return toMatrix({.scale = factors});
}

/// The part of a node's scale that its children and meshes can take over. Only a mirror and an even scale pass through
/// the rotation of a child.
glm::vec3 removableScale(const glm::vec3& scale, bool hasChildren) {
    const float volume = std::abs(scale.x * scale.y * scale.z);
    if (volume == 0 || !std::isfinite(1 / volume) || glm::distance(scale, glm::vec3(1)) < 1e-5F) return glm::vec3(1);
    if (!hasChildren) return scale;
    // What an earlier pass left has a volume of 1, but for rounding.
    return glm::sign(scale) * (std::abs(volume - 1) < 1e-5F ? 1 : std::cbrt(volume));
}

/// Replaces each node's axes by others in which all that hangs from it stays where it is.
class Rebasing {
public:
    explicit Rebasing(const Model& model)
        : rework_(model), children_(childrenOf(model.skeleton.nodes())), toNewAxes_(children_.size(), glm::mat4(1)) {
        rework_.bakeBindSpace();
    }

    void removeScales(float factor) {
        std::vector<glm::vec3> factors;
        for (int node = 0; node < std::ssize(children_); ++node) {
            const int parent = rework_.nodes[node].parent;
            const glm::vec3 above = parent == noNode ? glm::vec3(factor) : factors[parent];
            const glm::vec3 own = removableScale(rework_.nodes[node].rest.scale, !children_[node].empty());
            rework_.changeNode(node, {.translation = diagonal(above),
                                      .rotationAxes = diagonal(glm::sign(above)),
                                      .scale = diagonal(1.F / own)});
            if (glm::vec3& left = rework_.nodes[node].rest.scale; glm::distance(left, glm::vec3(1)) < 2e-5F)
                left = glm::vec3(1);
            toNewAxes_[node] = diagonal(factors.emplace_back(above * own));
        }
    }

    void removeStillTransformsAboveJoints() {
        const Skeleton& skeleton = rework_.source.skeleton;
        const std::vector<bool> carriesJoint = withAncestors(skeleton, jointFlags(skeleton));
        std::vector<bool> isCleared(skeleton.size());
        std::vector<bool> moves(skeleton.size());
        for (const TrackId& track : tracksOffRest(skeleton, rework_.source.clips))
            if (track.property != Property::weights) moves[track.node] = true;
        for (int node = 0; node < skeleton.size(); ++node) {
            Node& entry = rework_.nodes[node];
            if (!carriesJoint[node] || skeleton.isJoint(node) || moves[node] || !edits::isEvenScale(entry.rest.scale) ||
                (entry.parent != noNode && !isCleared[entry.parent]))
                continue;
            isCleared[node] = true;
            const Transform own{entry.rest.translation, entry.rest.rotation};
            if (own == Transform()) continue;
            for (const int child : children_[node]) rework_.changeNode(child, edits::LinearChange::moving(own));
            toNewAxes_[node] = toMatrix(own) * toNewAxes_[node];
            entry.rest = {};
            for (std::vector<Channel>& channels : rework_.clips)
                for (Channel& channel : channels)
                    if (channel.node == node && channel.property != Property::weights)
                        channel.curve = restChannel(entry, {node, channel.property}).curve;
        }
    }

    Result<Model> finish(float factor) && {
        const glm::mat4 resizing = diagonal(glm::vec3(factor));
        for (int index = 0; index < std::ssize(rework_.instances); ++index) {
            const MeshInstance instance = rework_.instances[index];
            const auto changeOf = [&](const Primitive& primitive) {
                return instance.skins(primitive) ? resizing : toNewAxes_[instance.node];
            };
            if (std::ranges::all_of(rework_.source.meshOf(rework_.source.instances[index]).primitives,
                                    [&](const Primitive& primitive) { return changeOf(primitive) == glm::mat4(1); }))
                continue;
            for (Primitive& primitive : rework_.ownMesh(index).primitives)
                transformPrimitive(primitive, changeOf(primitive));
        }
        for (Skin& skin : rework_.skins)
            for (std::size_t joint = 0; joint < skin.joints.size(); ++joint)
                skin.inverseBinds[joint] =
                    toNewAxes_[skin.joints[joint]] * skin.inverseBinds[joint] * glm::inverse(resizing);
        rebaseAvatar(factor);
        return std::move(rework_).finish();
    }

private:
    void rebaseAvatar(float factor) {
        const auto rebase = [&](int node, glm::vec3& point) {
            if (node != noNode) point = transformPoint(toNewAxes_[node], point);
        };
        for (Collider& collider : rework_.avatar.colliders) {
            rebase(collider.node, collider.from);
            rebase(collider.node, collider.to);
            collider.radius *= factor;
        }
        for (SpringJoint& joint : rework_.avatar.springs) {
            rebase(joint.node, joint.tail);
            joint.radius *= factor;
            joint.stiffness *= factor;
            joint.gravity *= factor;
        }
        const auto& roles = rework_.source.humanoidTable;
        if (const auto head = roles.find("head"); rework_.avatar.gaze && head != roles.end())
            rebase(head->second, rework_.avatar.gaze->offsetFromHead);
    }
    edits::Rework rework_;
    std::vector<std::vector<int>> children_;
    std::vector<glm::mat4> toNewAxes_;
};

} // namespace

Result<Model> applyEdit(const ApplyTransforms& /*edit*/, const Model& model) {
    return applyEdit(Rescale{1}, model);
}

Result<Model> applyEdit(const Rescale& edit, const Model& model) {
    if (!std::isfinite(edit.factor) || edit.factor <= 0) return fail("the scale must be a number above 0");
    Rebasing rebasing(model);
    rebasing.removeScales(edit.factor);
    rebasing.removeStillTransformsAboveJoints();
    return std::move(rebasing).finish(edit.factor);
}

} // namespace rigscope
