#include "engine/anim/blend.h"

#include "engine/anim/joint_kernel.h"
#include "engine/anim/sampler.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <memory>

namespace rigscope {
namespace {

bool fits(const Skeleton& skeleton, const LocalPose& pose) {
    return std::ssize(pose.transforms) == skeleton.size() && std::ssize(pose.morphWeights) == skeleton.morphCount();
}

/// Calls `onNode(node, weight)` and `onMorph(slot, weight)` wherever the layer shows.
template <typename OnNode, typename OnMorph>
bool forEachLayered(const Skeleton& skeleton, const LayerWeights& weights, OnNode onNode, OnMorph onMorph) {
    if (!weights.mask.empty() && std::ssize(weights.mask) != skeleton.size()) return false;
    for (int node = 0; node < skeleton.size(); ++node) {
        const float weight = weights.weight * (weights.mask.empty() ? 1 : weights.mask[node]);
        if (weight == 0) continue;
        onNode(node, weight);
        for (int slot = skeleton.morphOffset(node); slot < skeleton.morphOffset(node + 1); ++slot)
            onMorph(slot, weight);
    }
    return true;
}

bool counts(const WeightedClip& part) {
    return part.clip && part.weight > 0 && std::isfinite(part.weight);
}

/// The way from no rotation to `rotation` along the shorter arc: its axis, times half its angle.
glm::dvec3 logarithmOf(const glm::dquat& rotation) {
    const glm::dvec3 axis = glm::dvec3(rotation.x, rotation.y, rotation.z) * std::copysign(1.0, rotation.w);
    const double sine = glm::length(axis);
    return sine > 0 ? axis * (std::atan2(sine, std::abs(rotation.w)) / sine) : axis;
}

/// The weighted mean of one node's transforms. The rotation is the mean on the sphere: for two clips that is their
/// slerp, so a third fades in without a jump, and unlike a chain of slerps it has no order.
Transform meanTransform(const Skeleton& skeleton, std::span<const WeightedClip> clips, int node, double sum) {
    const auto sample = [&](const WeightedClip& part) {
        return sampleBone(skeleton, part.clip, part.time, node).value_or(Transform());
    };
    std::array<glm::quat, 16> remembered{};
    glm::dvec3 translation(0);
    glm::dvec3 scale(0);
    std::array<float, 5> heaviest{};
    for (std::size_t i = 0; i < clips.size(); ++i) {
        if (!counts(clips[i])) continue;
        const auto [t, r, s] = sample(clips[i]);
        translation += glm::dvec3(t) * (clips[i].weight / sum);
        scale += glm::dvec3(s) * (clips[i].weight / sum);
        heaviest = std::max(heaviest, {clips[i].weight, r.w, r.x, r.y, r.z});
        if (i < remembered.size()) remembered[i] = r;
    }
    glm::dquat mean(heaviest[1], heaviest[2], heaviest[3], heaviest[4]);
    for (int round = 0; round < 32; ++round) {
        glm::dvec3 step(0);
        for (std::size_t i = 0; i < clips.size(); ++i)
            if (counts(clips[i]))
                step += logarithmOf(glm::conjugate(mean) *
                                    glm::dquat(i < remembered.size() ? remembered[i] : sample(clips[i]).rotation)) *
                        (clips[i].weight / sum);
        const double half = glm::length(step);
        if (half < 1e-7) break;
        mean = mean * glm::angleAxis(2 * half, step / half);
    }
    return {translation, glm::normalize(glm::quat(mean)), scale};
}

float meanMorphWeight(std::span<const WeightedClip> clips, int node, int target, float restWeight, double sum) {
    double mean = 0;
    for (const WeightedClip& part : clips)
        if (const Curve* curve = counts(part) ? part.clip->curveOf(node, Property::weights) : nullptr)
            mean += (sampleComponent(*curve, part.time, target) - restWeight) * (part.weight / sum);
    return static_cast<float>(restWeight + mean);
}

} // namespace

bool blendPoses(const LocalPose& from, const LocalPose& to, float weight, LocalPose& out) {
    if (from.transforms.size() != to.transforms.size() || from.morphWeights.size() != to.morphWeights.size())
        return false;
    out.transforms.resize(from.transforms.size());
    out.morphWeights.resize(from.morphWeights.size());
    kernel::mixTransforms(from.transforms, to.transforms.data(), weight, out.transforms.data());
    for (std::size_t i = 0; i < out.morphWeights.size(); ++i)
        out.morphWeights[i] = glm::mix(from.morphWeights[i], to.morphWeights[i], weight);
    return true;
}

bool blendClip(const Skeleton& skeleton, const Clip& clip, double time, float weight, LocalPose& pose) {
    if (!clip.fits(skeleton) || !fits(skeleton, pose)) return false;
    // As bytes, since an array of transforms would first be filled with identities.
    alignas(Transform) std::array<std::byte, SamplingPlan::blockNodes * sizeof(Transform)>
        room; // NOLINT(*-member-init)
    auto* sampled = reinterpret_cast<Transform*>(room.data());
    auto block = clip.plan().blocks.begin();
    for (int first = 0; first < skeleton.size(); first += SamplingPlan::blockNodes) {
        const std::span nodes =
            std::span(pose.transforms).subspan(first, std::min(SamplingPlan::blockNodes, skeleton.size() - first));
        std::uninitialized_copy_n(&skeleton.rest().transforms[first], nodes.size(), sampled);
        if (block != clip.plan().blocks.end() && block->firstNode == first)
            kernel::sampleBlock(*block++, time, sampled);
        kernel::mixTransforms(nodes, sampled, weight, nodes.data());
    }
    for (int node = 0; skeleton.morphCount() > 0 && node < skeleton.size(); ++node) {
        const std::vector<MorphSlot>& morphs = skeleton.node(node).morphs;
        if (morphs.empty()) continue;
        const Curve* curve = clip.curveOf(node, Property::weights);
        for (int target = 0; target < std::ssize(morphs); ++target) {
            float& value = pose.morphWeights[skeleton.morphOffset(node) + target];
            value = glm::mix(value, curve ? sampleComponent(*curve, time, target) : morphs[target].restWeight, weight);
        }
    }
    return true;
}

bool sampleWeighted(const Skeleton& skeleton, std::span<const WeightedClip> clips, LocalPose& out) {
    if (std::ranges::any_of(clips, [&](const WeightedClip& part) { return part.clip && !part.clip->fits(skeleton); }))
        return false;
    sampleRest(skeleton, out);
    double sum = 0;
    const bool isPair = std::ranges::count_if(clips, counts) <= 2;
    for (const WeightedClip& part : clips) {
        if (!counts(part)) continue;
        sum += part.weight;
        if (isPair) blendClip(skeleton, *part.clip, part.time, static_cast<float>(part.weight / sum), out);
    }
    for (int node = 0; !isPair && node < skeleton.size(); ++node) {
        out.transforms[node] = meanTransform(skeleton, clips, node, sum);
        const std::vector<MorphSlot>& morphs = skeleton.node(node).morphs;
        for (int target = 0; target < std::ssize(morphs); ++target)
            out.morphWeights[skeleton.morphOffset(node) + target] =
                meanMorphWeight(clips, node, target, morphs[target].restWeight, sum);
    }
    return true;
}

bool applyLayer(const Skeleton& skeleton, const LocalPose& layer, const LayerWeights& weights, LocalPose& pose) {
    return fits(skeleton, layer) && fits(skeleton, pose) &&
           forEachLayered(
               skeleton, weights,
               [&](int node, float weight) {
                   pose.transforms[node] = mix(pose.transforms[node], layer.transforms[node], weight);
               },
               [&](int slot, float weight) {
                   pose.morphWeights[slot] = glm::mix(pose.morphWeights[slot], layer.morphWeights[slot], weight);
               });
}

bool applyAdditive(const Skeleton& skeleton, const LocalPose& layer, const LocalPose& reference,
                   const LayerWeights& weights, LocalPose& pose) {
    const auto addToNode = [&](int node, float weight) {
        const Transform& from = reference.transforms[node];
        const Transform& to = layer.transforms[node];
        Transform& transform = pose.transforms[node];
        transform.translation += weight * (to.translation - from.translation);
        transform.rotation =
            glm::normalize(transform.rotation *
                           slerpShortest(Transform().rotation, glm::conjugate(from.rotation) * to.rotation, weight));
        for (int axis = 0; axis < 3; ++axis)
            if (from.scale[axis] != 0)
                transform.scale[axis] *= glm::mix(1.F, to.scale[axis] / from.scale[axis], weight);
    };
    return fits(skeleton, layer) && fits(skeleton, reference) && fits(skeleton, pose) &&
           forEachLayered(skeleton, weights, addToNode, [&](int slot, float weight) {
               pose.morphWeights[slot] += weight * (layer.morphWeights[slot] - reference.morphWeights[slot]);
           });
}

void blendSpaceWeights(std::span<const glm::vec2> points, glm::vec2 at, std::span<float> weights) {
    assert(weights.size() == points.size());
    // Gradient bands: a point's weight falls to 0 on the way to each other point. They need no triangulation, so no
    // layout is degenerate, and the nearest point always keeps some weight.
    float sum = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        double weight = 1;
        for (const glm::vec2& other : points)
            if (const glm::dvec2 way = glm::dvec2(other) - glm::dvec2(points[i]); other != points[i])
                weight =
                    std::min(weight, 1 - glm::dot(glm::dvec2(at) - glm::dvec2(points[i]), way) / glm::dot(way, way));
        weights[i] =
            static_cast<float>(std::max(weight, 0.0) / static_cast<double>(std::ranges::count(points, points[i])));
        sum += weights[i];
    }
    for (float& weight : weights) weight = sum > 0 ? weight / sum : 0;
}

} // namespace rigscope
