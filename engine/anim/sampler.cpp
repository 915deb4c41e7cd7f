#include "engine/anim/sampler.h"

#include "engine/anim/joint_kernel.h"

namespace rigscope {
namespace {

void applyChannel(const Channel& channel, double time, Transform& transform) {
    switch (channel.property) {
    case Property::translation: transform.translation = sampleVector(*channel.curve, time); break;
    case Property::rotation: transform.rotation = sampleRotation(*channel.curve, time); break;
    case Property::scale: transform.scale = sampleVector(*channel.curve, time); break;
    case Property::weights: break;
    }
}

} // namespace

void sampleRest(const Skeleton& skeleton, LocalPose& out) {
    out = skeleton.rest();
}

bool sampleClip(const Skeleton& skeleton, const Clip* clip, double time, LocalPose& out) {
    sampleRest(skeleton, out);
    if (!clip) return true;
    if (!clip->fits(skeleton)) return false;
    for (const SamplingPlan::Block& block : clip->plan().blocks)
        kernel::sampleBlock(block, time, &out.transforms[block.firstNode]);
    for (const auto& [node, curve] : clip->plan().weights)
        sampleCurve(*curve, time, std::span(out.morphWeights).subspan(skeleton.morphOffset(node)));
    return true;
}

std::optional<Transform> sampleBone(const Skeleton& skeleton, const Clip* clip, double time, int node) {
    if (!skeleton.contains(node) || (clip && !clip->fits(skeleton))) return {};
    Transform transform = skeleton.node(node).rest;
    if (clip)
        for (const Channel& channel : clip->channelsOf(node)) applyChannel(channel, time, transform);
    return transform;
}

std::optional<Transform> sampleBone(const Skeleton& skeleton, const Clip* clip, double time, std::string_view name) {
    return sampleBone(skeleton, clip, time, skeleton.find(name).value_or(noNode));
}

} // namespace rigscope
