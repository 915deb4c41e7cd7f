#include "engine/anim/pose.h"

#include "engine/anim/joint_kernel.h"

#include <cassert>

namespace rigscope {
namespace {

template <typename T>
std::optional<T> elementAt(const std::vector<T>& items, int index) {
    return index >= 0 && index < std::ssize(items) ? std::optional(items[index]) : std::nullopt;
}

template <typename T>
std::span<const T> sliceOf(const std::vector<T>& items, std::size_t offset, std::size_t count) {
    return offset + count <= items.size() ? std::span(items).subspan(offset, count) : std::span<const T>();
}

/// Where the space that a skin was bound in lies in the model. glTF does not say: exporters use the model's own
/// space, the armature's, or a mesh's with its unit, up axis or quantization.
glm::mat4 bindSpace(const glm::mat4& restPalette, const glm::mat4& armature) {
    const Transform atRest = decompose(restPalette);
    const auto scaleGap = [&](const glm::mat4& space) {
        return glm::distance(decompose(space).scale, atRest.scale) / glm::length(atRest.scale);
    };
    const auto turn = [&](const glm::mat4& space) {
        return degreesBetween(decompose(space).rotation, atRest.rotation);
    };
    const glm::mat4 model(1);
    const glm::mat4 nearest = scaleGap(armature) + turn(armature) < scaleGap(model) + turn(model) ? armature : model;
    // Another scale or an exact quarter turn is a convention. Anything else is the top joint's pose.
    const bool otherAxes = std::ranges::any_of(std::array{90.F, 120.F, 180.F},
                                               [&](float exact) { return std::abs(turn(nearest) - exact) < 0.1F; });
    return otherAxes || scaleGap(nearest) > 0.01F ? restPalette : nearest;
}

} // namespace

void computeModelSpace(const Skeleton& skeleton, std::span<const Transform> local, std::span<glm::mat4> model) {
    assert(std::ssize(local) >= skeleton.size() && std::ssize(model) >= skeleton.size());
    kernel::multiplyDown(skeleton.parents(), local.data(), model.data());
}

void computePalette(const Skeleton& skeleton, std::span<const glm::mat4> model, std::span<glm::mat4> palette) {
    assert(std::ssize(model) >= skeleton.size() && std::ssize(palette) >= skeleton.paletteSize());
    for (int index = 0; const Skin& skin : skeleton.skins())
        kernel::multiplyByInverseBinds(skin, model.data(), palette.data() + skeleton.paletteOffset(index++));
}

void finishPose(const Skeleton& skeleton, Pose& pose) {
    pose.model.resize(skeleton.size());
    pose.palette.resize(skeleton.paletteSize());
    computeModelSpace(skeleton, pose.local.transforms, pose.model);
    computePalette(skeleton, pose.model, pose.palette);
}

bool evaluatePose(const Skeleton& skeleton, const Clip* clip, double time, Pose& pose) {
    const bool fits = sampleClip(skeleton, clip, time, pose.local);
    finishPose(skeleton, pose);
    return fits;
}

Pose restPose(const Skeleton& skeleton) {
    Pose pose;
    evaluatePose(skeleton, nullptr, 0, pose);
    return pose;
}

void evaluateBindPose(const Skeleton& skeleton, Pose& pose) {
    evaluatePose(skeleton, nullptr, 0, pose);

    std::vector<std::optional<glm::mat4>> bound(skeleton.size());
    for (const Skin& skin : skeleton.skins()) {
        if (skin.joints.empty()) continue;
        const auto top = std::ranges::min_element(skin.joints);
        const int armature = skeleton.node(*top).parent;
        const glm::mat4 placement =
            bindSpace(bound[*top].value_or(pose.model[*top]) * skin.inverseBinds[top - skin.joints.begin()],
                      armature == noNode ? glm::mat4(1) : pose.model[armature]);
        for (std::size_t i = 0; i < skin.joints.size(); ++i) {
            const glm::mat4 model = placement * glm::inverse(skin.inverseBinds[i]);
            if (!bound[skin.joints[i]] && isFinite(model)) bound[skin.joints[i]] = model;
        }
    }
    for (int node = 0; node < skeleton.size(); ++node) {
        const int parent = skeleton.node(node).parent;
        const glm::mat4 parentModel = parent == noNode ? glm::mat4(1) : pose.model[parent];
        Transform& local = pose.local.transforms[node];
        pose.model[node] = bound[node].value_or(parentModel * toMatrix(local));
        if (const glm::mat4 relative = glm::inverse(parentModel) * pose.model[node]; bound[node] && isFinite(relative))
            local = decompose(relative);
    }
    computePalette(skeleton, pose.model, pose.palette);
}

std::span<const glm::mat4> paletteOf(const Skeleton& skeleton, const Pose& pose, int skin) {
    if (skin < 0 || skin >= std::ssize(skeleton.skins())) return {};
    return sliceOf(pose.palette, skeleton.paletteOffset(skin), skeleton.skins()[skin].joints.size());
}

std::span<const float> morphWeightsOf(const Skeleton& skeleton, const Pose& pose, int node) {
    if (!skeleton.contains(node)) return {};
    return sliceOf(pose.local.morphWeights, skeleton.morphOffset(node), skeleton.node(node).morphs.size());
}

std::optional<Transform> localTransform(const Pose& pose, int node) {
    return elementAt(pose.local.transforms, node);
}

std::optional<Transform> localTransform(const Skeleton& skeleton, const Pose& pose, std::string_view name) {
    return localTransform(pose, skeleton.find(name).value_or(noNode));
}

std::optional<glm::mat4> modelTransform(const Pose& pose, int node) {
    return elementAt(pose.model, node);
}

std::optional<glm::mat4> modelTransform(const Skeleton& skeleton, const Pose& pose, std::string_view name) {
    return modelTransform(pose, skeleton.find(name).value_or(noNode));
}

} // namespace rigscope
