#include "engine/rig/chains/exact.h"

#include "engine/anim/root_motion.h"
#include "engine/rig/chains/keys.h"
#include "engine/rig/chains/spaces.h"

#include <algorithm>

namespace rigscope::chains {
namespace {

constexpr std::array transformProperties = {Property::translation, Property::rotation, Property::scale};

bool agreeIn(Property property, const Transform& a, const Transform& b) {
    if (property == Property::rotation) return degreesBetween(a.rotation, b.rotation) < 0.01F;
    const glm::vec3& from = property == Property::scale ? a.scale : a.translation;
    const glm::vec3& to = property == Property::scale ? b.scale : b.translation;
    return glm::distance(from, to) <= 1e-4F * glm::length(to) + 1e-6F;
}

bool agree(const Transform& a, const Transform& b) {
    return std::ranges::all_of(transformProperties, [&](Property property) { return agreeIn(property, a, b); });
}

bool haveOneShape(const Likeness& rigs) {
    int measured = 0;
    int roving = 0;
    for (const Link& link : rigs.links) {
        if (!link.sameParent) return false;
        const Transform& from = rigs.source.skeleton.node(link.source).rest;
        const Transform& to = rigs.target.skeleton.node(link.target).rest;
        if (!rigs.keyed[link.source].scale && glm::distance(from.scale, to.scale) > 0.01F * glm::length(to.scale))
            return false;
        const auto fits = [&](const glm::vec3& offset) {
            return glm::distance(offset * rigs.unit, link.targetOffset) <=
                   0.005F * glm::length(link.targetOffset) + 0.02F * rigs.meanLength;
        };
        if (fits(link.sourceOffset) || fits(from.translation))
            ++measured;
        else if (rigs.keyed[link.source].roves)
            ++roving;
        else
            return false;
    }
    return measured >= roving && !rigs.isRolled();
}

/// Either rig may have more bones, such as fingers or a tail, as long as most of the smaller one is shared.
bool shareMostBones(const Likeness& rigs) {
    const auto fewest =
        std::min(std::ranges::count(rigNodes(rigs.source), true), std::ranges::count(rigNodes(rigs.target), true));
    return !rigs.tops.empty() && 4 * rigs.pairing.count() >= 3 * fewest;
}

} // namespace

std::optional<ExactTransfer> ExactTransfer::between(const Model& source, const Model& target, const BoneMap& map) {
    const Likeness rigs(source, target, map);
    const Pairing nodes = pairNodes(source.skeleton, target.skeleton, map);
    const auto restsAlike = [&](int node) {
        const int partner = nodes.targetOf[node];
        if (partner == noNode) return false;
        const Node& from = source.skeleton.node(node);
        const Node& to = target.skeleton.node(partner);
        return agree(from.rest, to.rest) &&
               (from.parent == noNode ? to.parent == noNode
                                      : to.parent != noNode && nodes.targetOf[from.parent] == to.parent);
    };
    // Nodes that both files have alike from the root down need no conversion, be they bones or not.
    std::vector<bool> isAlike(source.skeleton.size());
    for (int node = 0; node < source.skeleton.size(); ++node) {
        const int parent = source.skeleton.node(node).parent;
        isAlike[node] = (parent == noNode || isAlike[parent]) && restsAlike(node);
    }
    const bool isCopy = !isAlike.empty() && std::ranges::count(isAlike, false) == 0;
    if (!isCopy && !(shareMostBones(rigs) && haveOneShape(rigs))) return {};

    ExactTransfer transfer;
    if (!isCopy) {
        transfer.placement_ = rigs.placement;
        for (const int top : rigs.tops) {
            const int partner = rigs.pairing.targetOf[top];
            const glm::vec3 factor = target.skeleton.node(partner).rest.scale / source.skeleton.node(top).rest.scale;
            const Transform change = rigs.changeAbove(top);
            if (!isFinite(change) || change.scale.x <= 0) return {};
            const bool isUnit = isFinite(std::span(&factor.x, 3)) && meanScale(factor) > 0;
            transfer.bones_.push_back({top, partner, change, isUnit ? factor : glm::vec3(1), true});
        }
        for (const Link& link : rigs.links)
            transfer.bones_.push_back({link.source, link.target, {.scale = glm::vec3(rigs.unit)}});
    }
    transfer.isCarried_.resize(source.skeleton.size());
    for (const Bone& bone : transfer.bones_) transfer.isCarried_[bone.source] = true;
    if (std::ranges::all_of(transfer.bones_, [](const Bone& bone) { return !bone.isTop || agree(bone.change, {}); }))
        for (int node = 0; node < source.skeleton.size(); ++node)
            if (isAlike[node] && !transfer.isCarried_[node]) {
                transfer.bones_.push_back({node, nodes.targetOf[node]});
                transfer.isCarried_[node] = true;
            }
    return transfer;
}

Transform ExactTransfer::Bone::converted(const Transform& local) const {
    return {transformPoint(toMatrix(change), local.translation), change.rotation * local.rotation,
            scaleFactor * local.scale};
}

/// The conversion is linear in the keys but for the shift, which tangents do not take.
std::shared_ptr<const Curve> ExactTransfer::Bone::converted(const Channel& channel) const {
    const bool isKept = channel.property == Property::translation
                            ? agree(change, {})
                            : agreeIn(channel.property, converted(Transform{}), {});
    if (isKept) return channel.curve;
    Curve curve = *channel.curve;
    const glm::mat4 matrix = toMatrix(change);
    for (int row = 0; row < curve.keyCount() * curve.valuesPerKey(); ++row) {
        const std::span<float> numbers = std::span(curve.values).subspan(row * curve.width, curve.width);
        const glm::vec3 vector(numbers[0], numbers[1], numbers[2]);
        glm::vec4 result(scaleFactor * vector, 0);
        if (channel.property == Property::translation)
            result = matrix * glm::vec4(vector, curve.isTangent(row) ? 0 : 1);
        if (channel.property == Property::rotation) {
            const glm::quat rotation = change.rotation * glm::quat(numbers[3], vector);
            result = {rotation.x, rotation.y, rotation.z, rotation.w};
        }
        for (int i = 0; i < curve.width; ++i) numbers[i] = result[i];
    }
    return std::make_shared<Curve>(std::move(curve));
}

void ExactTransfer::convertKeys(const Bone& bone, const Skeleton& source, const Skeleton& target, const Clip& clip,
                                std::vector<Channel>& out) {
    for (const Channel& channel : clip.channelsOf(bone.source))
        if (channel.property != Property::weights)
            out.push_back({bone.target, channel.property, bone.converted(channel), channel.sourceIndex});
    // What the clip does not key shows the source's rest pose, which need not be the target's.
    const Transform rest = bone.converted(source.node(bone.source).rest);
    Track still;
    still.add(rest);
    for (const Property property : transformProperties)
        if (!clip.curveOf(bone.source, property) && !agreeIn(property, rest, target.node(bone.target).rest))
            out.push_back(still.channel(bone.target, property, std::array{0.F}));
}

/// The motion of the nodes above the source's rig, which the target lacks, goes into the top bone.
void ExactTransfer::bakeTop(const Bone& bone, const Skeleton& source, const Clip& clip, std::vector<Channel>& out) {
    const glm::mat4 toParent = glm::inverse(parentMatrix(source, restPose(source).model, bone.source));
    const glm::vec3 signs = 2.F * glm::step(0.F, source.node(bone.source).rest.scale) - 1.F;
    const std::vector<float> times = sampleTimes(clip);
    Track track;
    for (const float time : times) {
        const glm::mat4 local = toParent * sampleModelTransform(source, clip, time, bone.source);
        track.add(
            bone.converted({originOf(local), rotationWithin(local, signs), glm::abs(decompose(local).scale) * signs}));
    }
    for (const Property property : transformProperties) out.push_back(track.channel(bone.target, property, times));
}

std::vector<Channel> ExactTransfer::apply(const Skeleton& source, const Skeleton& target, const Clip& clip) const {
    std::vector<Channel> channels;
    for (const Bone& bone : bones_) {
        bool movesFromAbove = false;
        if (bone.isTop)
            for (int node = source.node(bone.source).parent; node != noNode; node = source.node(node).parent)
                movesFromAbove |= !isCarried_[node] && !clip.channelsOf(node).empty();
        if (movesFromAbove)
            bakeTop(bone, source, clip, channels);
        else
            convertKeys(bone, source, target, clip, channels);
    }
    return channels;
}

} // namespace rigscope::chains
