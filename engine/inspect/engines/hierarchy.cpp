#include "engine/inspect/engines/hierarchy.h"

#include "engine/anim/pose.h"
#include "engine/model/hierarchy.h"

#include <algorithm>

namespace rigscope::engines {
namespace {

bool isUniform(const glm::vec3& scale) {
    return std::max(std::abs(scale.x - scale.y), std::abs(scale.x - scale.z)) <= 1e-4F * std::abs(scale.x);
}

bool scalesUnevenly(const Skeleton& skeleton, const Tracks& tracks) {
    for (const Channel& channel : tracks.channels) {
        const std::vector<float>& values = channel.curve->values;
        for (std::size_t at = 0; channel.property == Property::scale && at < values.size(); at += 3)
            if (!isUniform({values[at], values[at + 1], values[at + 2]})) return true;
    }
    return !std::ranges::all_of(skeleton.nodes(), [](const Node& node) { return isUniform(node.rest.scale); });
}

/// Part by part, as if scale and rotation could change places.
Transform childOf(const Transform& parent, const Transform& local) {
    return {parent.translation + parent.rotation * (parent.scale * local.translation), parent.rotation * local.rotation,
            parent.scale * local.scale};
}

} // namespace

Transform decomposeByRows(const glm::mat4& matrix) {
    glm::dmat3 rows = glm::transpose(glm::dmat3(matrix));
    glm::dvec3 scale(0);
    for (int row = 0; row < 3; ++row) {
        for (int earlier = 0; earlier < row; ++earlier) rows[row] -= glm::dot(rows[earlier], rows[row]) * rows[earlier];
        scale[row] = glm::length(rows[row]);
        if (scale[row] > 0) rows[row] /= scale[row];
    }
    const double sign = glm::determinant(rows) < 0 ? -1 : 1;
    return {originOf(matrix), glm::normalize(glm::quat_cast(glm::transpose(rows * sign))), scale * sign};
}

Hierarchy::Hierarchy(Quirks& quirks, const Model& file, const Tracks& tracks)
    : isJoint_(jointsKnownTo(quirks.engine, file)) {
    const Skeleton& skeleton = file.skeleton;
    sampleRest(skeleton, rest_);
    for (const Node& node : skeleton.nodes()) links_.push_back({node.parent});
    for (const int node : storageOf(file).matrixNodes)
        if (quirks.applies(isJoint_[node] ? Behaviour::ignoresJointMatrices : Behaviour::ignoresParentMatrices,
                           rest_.transforms[node] != Transform()))
            rest_.transforms[node] = {};
    for (const MeshInstance& instance : file.instances)
        if (instance.skin >= 0 &&
            quirks.applies(Behaviour::ignoresSkinnedNodes, rest_.transforms[instance.node] != Transform()))
            rest_.transforms[instance.node] = {};
    if (quirks.has(Behaviour::losesShear) || quirks.has(Behaviour::splitsEachJoint)) {
        const bool isUneven = scalesUnevenly(skeleton, tracks);
        splitsEachJoint_ = quirks.applies(Behaviour::splitsEachJoint, isUneven);
        composesParts_ = quirks.applies(Behaviour::losesShear, isUneven) || splitsEachJoint_;
    }
    if (!skeleton.skins().empty()) cutLinks(quirks, file);
}

void Hierarchy::cutLinks(Quirks& quirks, const Model& file) {
    const Skeleton& skeleton = file.skeleton;
    const std::vector<int>& joints = skeleton.skins()[0].joints;
    std::vector<int> indexOf(skeleton.size(), -1);
    for (int index = static_cast<int>(joints.size()) - 1; index >= 0; --index) indexOf[joints[index]] = index;

    // For each node, the nearest joint above it, and the transform of the plain nodes between them.
    std::vector<Link> toJoint(skeleton.size());
    for (int node = 0; node < skeleton.size(); ++node) {
        const int parent = skeleton.node(node).parent;
        if (parent == noNode) continue;
        toJoint[node] = indexOf[parent] >= 0
                            ? Link{parent}
                            : Link{toJoint[parent].parent, toJoint[parent].above * toMatrix(rest_.transforms[parent])};
    }
    for (int index = 0; index < std::ssize(joints); ++index) {
        const int node = joints[index];
        const int parent = skeleton.node(node).parent;
        const auto& [jointAbove, between] = toJoint[node];
        const bool comesTooEarly = jointAbove != noNode && indexOf[jointAbove] > index;
        if (quirks.applies(Behaviour::cutsAtPlainNodes, jointAbove != noNode && jointAbove != parent) ||
            quirks.applies(Behaviour::placesFirstRootOnly, jointAbove == noNode && parent != noNode && index > 0))
            links_[node] = {};
        else if (quirks.applies(Behaviour::parentsFirst, comesTooEarly))
            links_[node] = {noNode, between};
        if (index == 0 && parent != noNode && links_[node].parent == noNode &&
            quirks.has(Behaviour::placesFirstRootOnly))
            links_[node].above = restTransform(skeleton, parent);
    }
}

void Hierarchy::compose(std::span<const Transform> local, std::vector<glm::mat4>& model) const {
    model.resize(links_.size());
    if (composesParts_) {
        composeParts(local, model);
        return;
    }
    for (std::size_t node = 0; node < links_.size(); ++node) {
        const Link& link = links_[node];
        model[node] = (link.parent == noNode ? link.above : model[link.parent]) * toMatrix(local[node]);
    }
}

void Hierarchy::composeParts(std::span<const Transform> local, std::vector<glm::mat4>& model) const {
    std::vector<Transform> parts(links_.size());
    std::vector<Link> toJoint(links_.size()); // For a plain node: the joint above it, and its transform from there.
    for (std::size_t node = 0; node < links_.size(); ++node) {
        const int parent = links_[node].parent;
        const auto& [joint, between] = parent == noNode || isJoint_[parent] ? links_[node] : toJoint[parent];
        if (!isJoint_[node]) {
            toJoint[node] = {joint, between * toMatrix(local[node])};
            model[node] = joint == noNode ? toJoint[node].above : model[joint] * toJoint[node].above;
            continue;
        }
        parts[node] = splitsEachJoint_ ? decomposeByRows(between * toMatrix(local[node]))
                                       : childOf(decomposeByRows(between), local[node]);
        if (joint != noNode) parts[node] = childOf(parts[joint], parts[node]);
        model[node] = toMatrix(parts[node]);
    }
}

} // namespace rigscope::engines
