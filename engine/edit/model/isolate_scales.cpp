#include "engine/edit/model_edits.h"
#include "engine/edit/rework.h"
#include "engine/model/hierarchy.h"
#include "engine/rig/chains/keys.h"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <numeric>

namespace rigscope {
namespace {

bool isStretch(const glm::vec3& scale) {
    return !edits::isEvenScale(scale, 0.001F);
}

/// The nodes that have children and are ever scaled unevenly, and all below them.
std::vector<bool> underStretch(const Model& model, const std::vector<std::vector<int>>& children) {
    const Skeleton& skeleton = model.skeleton;
    std::vector<bool> flags(skeleton.size());
    for (const Clip& clip : model.clips)
        for (const Channel& channel : clip.channels()) {
            if (channel.property != Property::scale) continue;
            const Curve keys = edits::sampledAt(channel, channel.curve->times);
            for (std::size_t first = 0; first < keys.values.size(); first += 3)
                if (isStretch(glm::make_vec3(&keys.values[first]))) flags[channel.node] = true;
        }
    for (int node = 0; node < skeleton.size(); ++node) {
        const Node& entry = skeleton.node(node);
        flags[node] = (entry.parent != noNode && flags[entry.parent]) ||
                      (!children[node].empty() && (flags[node] || isStretch(entry.rest.scale)));
    }
    return flags;
}

/// Where the vertices that a joint moves lie in its own space.
struct Mass {
    void add(const glm::dvec3& point, double share) {
        weight += share;
        sum += share * point;
        products += share * glm::outerProduct(point, point);
    }

    [[nodiscard]] glm::dvec3 centre() const { return weight > 0 ? sum / weight : sum; }
    /// Their covariance, scaled to about 1, and never quite flat.
    [[nodiscard]] glm::dmat3 spread() const {
        const glm::dmat3 own = weight > 0 ? products / weight - glm::outerProduct(centre(), centre()) : products;
        const double trace = own[0][0] + own[1][1] + own[2][2];
        return trace > 0 ? own / trace + glm::dmat3(0.01) : glm::dmat3(1);
    }

    double weight = 0;
    glm::dvec3 sum{0};
    glm::dmat3 products{0};
};

std::vector<Mass> massesOf(const Model& model) {
    std::vector<Mass> masses(model.skeleton.size());
    forEachPrimitive(model, [&](const MeshInstance& instance, const Primitive& primitive, PrimitiveId) {
        for (std::size_t vertex = 0; instance.skins(primitive) && vertex < primitive.positions.size(); ++vertex)
            for (const Skin& skin = model.skeleton.skins()[instance.skin];
                 const auto& [joint, weight] : primitive.influencesOf(vertex))
                if (weight > 0)
                    masses[skin.joints[joint]].add(
                        transformPoint(skin.inverseBinds[joint], primitive.positions[vertex]), weight);
    });
    return masses;
}

/// The translation, rotation and scale that put those vertices nearest to where a matrix with shear has them.
/// `guess` has the signs of the scale, and the rotation for a matrix that is flat.
Transform withoutShear(const glm::mat4& matrix, const Mass& mass, const Transform& guess) {
    const glm::dmat3 spread = mass.spread();
    const glm::dmat3 pulled = glm::dmat3(matrix) * spread;
    Transform best = guess;
    for (int round = 0; round < 4; ++round) {
        // The best rotation for a given scale is the orthogonal part of this, which the iteration closes in on.
        glm::dmat3 axes = pulled * glm::dmat3(toMatrix({.scale = best.scale}));
        axes /= std::cbrt(std::abs(glm::determinant(axes)));
        for (int step = 0; step < 12; ++step) axes = 0.5 * (axes + glm::transpose(glm::inverse(axes)));
        if (isFinite(glm::mat4(axes))) best.rotation = glm::normalize(glm::quat_cast(axes));
        const glm::dmat3 stretch = glm::dmat3(glm::mat3_cast(glm::inverse(best.rotation))) * pulled;
        for (int axis = 0; axis < 3; ++axis)
            best.scale[axis] = static_cast<float>(stretch[axis][axis] / spread[axis][axis]);
    }
    best.translation = transformPoint(matrix, mass.centre()) - best.rotation * (best.scale * glm::vec3(mass.centre()));
    return best;
}

class ScaleIsolator {
public:
    explicit ScaleIsolator(const Model& model)
        : rework_(model), skeleton_(model.skeleton), children_(childrenOf(skeleton_.nodes())),
          isAffected_(underStretch(model, children_)), masses_(massesOf(model)), holders_(skeleton_.size()) {
        std::iota(holders_.begin(), holders_.end(), 0);
    }

    [[nodiscard]] bool hasRigidMeshOnParent() const {
        return std::ranges::any_of(rework_.instances, [&](const MeshInstance& instance) {
            return isAffected_[instance.node] && !children_[instance.node].empty();
        });
    }

    Result<Model> isolate() && {
        const std::vector<Transform> rest = regrouped(nullptr, 0);
        for (int skin = 0; skin < std::ssize(rework_.skins); ++skin) handWeightsToLeaves(skin, rest);
        for (int node = 0; node < skeleton_.size(); ++node) {
            if (!isAffected_[node]) continue;
            rework_.nodes[node].rest = {rest[node].translation, rest[node].rotation};
            if (holdsScale(node)) rework_.nodes[holders_[node]].rest.scale = rest[node].scale;
        }
        for (int clip = 0; clip < rework_.source.clips.size(); ++clip)
            if (!rework_.clips[clip].empty()) rekey(rework_.source.clips[clip], rework_.clips[clip]);
        return std::move(rework_).finish();
    }

private:
    [[nodiscard]] bool holdsScale(int node) const { return children_[node].empty() || holders_[node] != node; }

    /// For each affected node, its place under a parent that has no scale, and the whole scale that reaches it.
    [[nodiscard]] std::vector<Transform> regrouped(const Clip* clip, double time) const {
        LocalPose pose;
        sampleClip(skeleton_, clip, time, pose);
        std::vector<glm::mat4> exact(skeleton_.size());
        std::vector<Transform> nearest(skeleton_.size());
        std::vector<Transform> result(skeleton_.size());
        for (int node = 0; node < skeleton_.size(); ++node) {
            if (!isAffected_[node]) continue;
            const int parent = skeleton_.node(node).parent;
            const Transform own = pose.transforms[node];
            if (parent == noNode || !isAffected_[parent]) {
                exact[node] = toMatrix(result[node] = nearest[node] = own);
                continue;
            }
            const Transform& above = nearest[parent];
            exact[node] = exact[parent] * toMatrix(own);
            const glm::vec3 signs =
                glm::mix(glm::vec3(1), glm::vec3(-1), glm::lessThan(above.scale * own.scale, glm::vec3(0)));
            const glm::vec3 lengths(glm::length(exact[node][0]), glm::length(exact[node][1]),
                                    glm::length(exact[node][2]));
            nearest[node] =
                withoutShear(exact[node], masses_[node], {{}, above.rotation * own.rotation, signs * lengths});
            const glm::quat back = glm::inverse(above.rotation);
            result[node] = {back * (nearest[node].translation - above.translation), back * nearest[node].rotation,
                            nearest[node].scale};
        }
        return result;
    }

    void handWeightsToLeaves(int skin, const std::vector<Transform>& rest) {
        Skin& entry = rework_.skins[skin];
        const std::vector<bool> hasWeights = rework_.weightedJoints(skin);
        std::vector<std::uint32_t> newIndex(hasWeights.size());
        for (std::uint32_t joint = 0; joint < newIndex.size(); ++joint) {
            newIndex[joint] = joint;
            const int node = entry.joints[joint];
            if (!isAffected_[node] || children_[node].empty()) continue;
            const glm::mat4 inverseBind = entry.inverseBinds[joint];
            entry.inverseBinds[joint] = toMatrix({.scale = rest[node].scale}) * inverseBind;
            if (!hasWeights[joint]) continue;
            if (holders_[node] == node)
                holders_[node] = rework_.addNode({.name = skeleton_.node(node).name + "_scale", .parent = node});
            newIndex[joint] = entry.joints.size();
            entry.joints.push_back(holders_[node]);
            entry.inverseBinds.push_back(inverseBind);
        }
        rework_.changeSkinned(skin, [&](Primitive& primitive) { edits::renumberJoints(primitive, newIndex); });
    }

    void rekey(const Clip& clip, std::vector<Channel>& channels) const {
        const std::vector<float> times = edits::frameTimes(clip);
        std::vector<std::vector<Transform>> frames;
        frames.reserve(times.size());
        for (const float time : times) frames.push_back(regrouped(&clip, time));
        std::erase_if(channels, [&](const Channel& channel) {
            return isAffected_[channel.node] && channel.property != Property::weights;
        });
        for (int node = 0; node < skeleton_.size(); ++node) {
            if (!isAffected_[node]) continue;
            chains::Track track;
            for (const std::vector<Transform>& frame : frames) track.add(frame[node]);
            channels.push_back(track.channel(node, Property::translation, times));
            channels.push_back(track.channel(node, Property::rotation, times));
            if (holdsScale(node)) channels.push_back(track.channel(holders_[node], Property::scale, times));
        }
    }

    edits::Rework rework_;
    const Skeleton& skeleton_;
    std::vector<std::vector<int>> children_;
    std::vector<bool> isAffected_;
    std::vector<Mass> masses_;
    std::vector<int> holders_; ///< For each node, the one that takes over its weights and its scale.
};

} // namespace

Result<Model> applyEdit(const IsolateScales& /*edit*/, const Model& model) {
    ScaleIsolator isolator(model);
    if (!isolator.hasRigidMeshOnParent()) return std::move(isolator).isolate();
    return applyEdit(SkinRigidMeshes(), model).and_then([](const Model& skinned) {
        return ScaleIsolator(skinned).isolate();
    });
}

} // namespace rigscope
