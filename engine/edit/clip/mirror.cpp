#include "engine/core/bone_names.h"
#include "engine/edit/channels.h"
#include "engine/edit/clip_edits.h"
#include "engine/inspect/motion.h"
#include "engine/model/hierarchy.h"
#include "engine/rig/humanoid.h"
#include "engine/rig/ik.h"

#include <algorithm>
#include <numeric>

namespace rigscope {
namespace {

/// Which node is each one's mirror image, and how their axes correspond.
class Symmetry {
public:
    explicit Symmetry(const Model& model)
        : skeleton_(model.skeleton), children_(childrenOf(skeleton_.nodes())), twins_(skeleton_.size()),
          height_(restHeight(model)) {
        std::iota(twins_.begin(), twins_.end(), 0);
        for (int node = 0; node < skeleton_.size(); ++node)
            if (const std::optional<std::string> other = mirroredName(skeleton_.node(node).name);
                other && skeleton_.find(skeleton_.node(node).name) == node)
                pair(node, skeleton_.find(*other).value_or(noNode));
        if (const Result<Humanoid> humanoid = findHumanoid(model))
            for (int role = 0; role < roleCount; ++role)
                if (const std::optional<Role> other =
                        roleNamed(mirroredName(toString(static_cast<Role>(role))).value_or("")))
                    pair(humanoid->roles[role].node, humanoid->node(*other));

        // A file may rest in any frame of a motion, and then its bind pose is the symmetric one.
        Pose bind;
        evaluateBindPose(skeleton_, bind);
        const float ofBind = fitPlane(std::move(bind));
        if (fitPlane(restPose(skeleton_)) > ofBind + 1e-4F * height_) {
            evaluateBindPose(skeleton_, reference_);
            fitPlane(reference_);
        }
        pairByPlace();
        for (int node = 0; node < skeleton_.size(); ++node)
            axes_.push_back(twins_[node] < node ? glm::transpose(axes_[twins_[node]]) : axesFromTwin(node));
    }

    [[nodiscard]] bool hasSides() const {
        for (int node = 0; node < skeleton_.size(); ++node)
            if (twins_[node] != node) return true;
        return false;
    }

    [[nodiscard]] int twinOf(int node) const { return twins_[node]; }

    /// From its twin's local transform to the node's mirrored one. Empty for a bone that only one side has.
    [[nodiscard]] std::optional<edits::LinearChange> changeFor(int node) const {
        const int twin = twins_[node];
        const int parent = skeleton_.node(node).parent;
        if (skeleton_.node(twin).parent != (parent == noNode ? noNode : twins_[parent])) return {};
        const glm::mat3 fromParent = parent == noNode ? reflection_ : glm::transpose(axes_[parent]);
        // Each side keeps its own bone lengths.
        const std::vector<Transform>& local = reference_.local.transforms;
        return edits::LinearChange{.translation = fromParent,
                                   .offset = local[node].translation - fromParent * local[twin].translation,
                                   .rotationAxes = fromParent,
                                   .after = glm::quat_cast(fromParent * axes_[node]),
                                   .scale = pairedAxes(axes_[node])};
    }

private:
    void pair(int a, int b) {
        if (a != noNode && b != noNode && twins_[a] == a && twins_[b] == b) std::swap(twins_[a], twins_[b]);
    }

    [[nodiscard]] glm::vec3 placeOf(int node) const { return originOf(reference_.model[node]); }
    [[nodiscard]] glm::vec3 mirrored(const glm::vec3& point) const { return centre_ + reflection_ * (point - centre_); }

    /// Takes the pose as the reference. Returns how far from symmetric it is, in metres.
    float fitPlane(Pose pose) {
        reference_ = std::move(pose);
        glm::vec3 across(0);
        std::vector<int> paired;
        centre_ = glm::vec3(0);
        for (int node = 0; node < skeleton_.size(); ++node) {
            if (twins_[node] == node) continue;
            paired.push_back(node);
            centre_ += placeOf(node);
            const glm::vec3 apart = placeOf(node) - placeOf(twins_[node]);
            across += glm::dot(apart, across) < 0 ? -apart : apart;
        }
        centre_ /= static_cast<float>(std::max<std::size_t>(paired.size(), 1));
        across = glm::length(across) > 0 ? glm::normalize(across) : glm::vec3(1, 0, 0);
        if (const glm::vec3 axis = glm::round(across); glm::length(axis) == 1 && glm::dot(axis, across) > 0.9F)
            across = axis;
        reflection_ = glm::mat3(1) - 2.F * glm::outerProduct(across, across);
        float furthest = 0;
        for (const int node : paired)
            furthest = std::max(furthest, glm::distance(mirrored(placeOf(node)), placeOf(twins_[node])));
        return furthest;
    }

    /// For bones whose names tell no side, and the plain nodes above paired ones.
    void pairByPlace() {
        for (int node = skeleton_.size() - 1; node >= 0; --node)
            if (twins_[node] != node) pair(skeleton_.node(node).parent, skeleton_.node(twins_[node]).parent);
        const float slack = 0.01F * height_;
        for (int node = 0; node < skeleton_.size(); ++node) {
            const int parent = skeleton_.node(node).parent;
            if (parent == noNode) continue;
            const glm::vec3 opposite = mirrored(placeOf(node));
            if (twins_[parent] == parent && glm::distance(opposite, placeOf(node)) < 2 * slack) continue;
            for (const int other : children_[twins_[parent]])
                if (glm::distance(opposite, placeOf(other)) < slack &&
                    skeleton_.isJoint(other) == skeleton_.isJoint(node))
                    pair(node, other);
        }
    }

    [[nodiscard]] glm::mat3 directionsOf(int node) const {
        const Transform parts = decompose(reference_.model[node]);
        return toMatrix({.rotation = parts.rotation, .scale = {parts.scale.x < 0 ? -1 : 1, 1, 1}});
    }

    /// From the node's axes to its twin's.
    [[nodiscard]] glm::mat3 axesFromTwin(int node) const {
        const int twin = twins_[node];
        glm::mat3 image = reflection_;
        // Where the reference pose is not quite symmetric, the bones themselves should be.
        if (const std::vector<int>& below = children_[node];
            twin != node && below.size() == 1 && skeleton_.node(twins_[below[0]]).parent == twin)
            image = glm::mat3_cast(rotationBetween(image * (placeOf(below[0]) - placeOf(node)),
                                                   placeOf(twins_[below[0]]) - placeOf(twin))) *
                    image;
        return glm::transpose(directionsOf(twin)) * image * directionsOf(node);
    }

    /// Gives each of the node's axes the scale of the twin's that it lies along, if they pair up.
    static glm::mat3 pairedAxes(const glm::mat3& axes) {
        const glm::mat3 paired(glm::round(glm::abs(axes[0])), glm::round(glm::abs(axes[1])),
                               glm::round(glm::abs(axes[2])));
        return paired * glm::transpose(paired) == glm::mat3(1) ? glm::transpose(paired) : glm::mat3(1);
    }

    const Skeleton& skeleton_;
    std::vector<std::vector<int>> children_;
    std::vector<int> twins_;
    float height_;
    Pose reference_;
    glm::vec3 centre_{0};
    glm::mat3 reflection_{1};
    std::vector<glm::mat3> axes_;
};

Channel withMorphsSwapped(const Node& node, Channel channel) {
    Curve curve = *channel.curve;
    for (int slot = 0; slot < curve.width; ++slot) {
        const std::optional<std::string> name = mirroredName(node.morphs[slot].name);
        const auto twin =
            name ? std::ranges::find(node.morphs, *name, &MorphSlot::name) - node.morphs.begin() : curve.width;
        for (std::size_t first = 0; twin < curve.width && first < curve.values.size(); first += curve.width)
            curve.values[first + slot] = channel.curve->values[first + twin];
    }
    if (curve != *channel.curve) channel.curve = std::make_shared<const Curve>(std::move(curve));
    return channel;
}

} // namespace

Result<Clip> applyEdit(const Mirror& /*edit*/, const Model& model, const Clip& clip) {
    const Skeleton& skeleton = model.skeleton;
    const Symmetry symmetry(model);
    if (!symmetry.hasSides()) return fail("the character has no left and right bones, by name or by place");
    std::vector<Channel> channels;
    for (int node = 0; node < skeleton.size(); ++node) {
        const std::optional<edits::LinearChange> change = symmetry.changeFor(node);
        const int twin = symmetry.twinOf(node);
        for (const Channel& own : clip.channelsOf(node)) {
            if (own.property == Property::weights) channels.push_back(withMorphsSwapped(skeleton.node(node), own));
            if (own.property != Property::weights && !change) channels.push_back(own);
        }
        for (const Property property : {Property::translation, Property::rotation, Property::scale}) {
            if (!change) break;
            const std::span<const Channel> theirs = clip.channelsOf(twin);
            const auto keyed = std::ranges::find(theirs.rbegin(), theirs.rend(), property, &Channel::property);
            Channel channel =
                (*change)(keyed == theirs.rend() ? restChannel(skeleton.node(twin), {twin, property}) : *keyed);
            channel.node = node;
            if (keyed != theirs.rend() || !staysAtRest(skeleton.node(node), channel))
                channels.push_back(std::move(channel));
        }
    }
    return clip.withChannels(skeleton, std::move(channels));
}

} // namespace rigscope
