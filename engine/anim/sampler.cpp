#include "engine/anim/sampler.h"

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
    out.transforms.resize(skeleton.size());
    out.morphWeights.resize(skeleton.morphCount());
    auto transform = out.transforms.begin();
    auto weight = out.morphWeights.begin();
    for (const Node& node : skeleton.nodes()) {
        *transform++ = node.rest;
        for (const MorphSlot& morph : node.morphs) *weight++ = morph.restWeight;
    }
}

bool sampleClip(const Skeleton& skeleton, const Clip* clip, double time, LocalPose& out) {
    sampleRest(skeleton, out);
    if (!clip) return true;
    if (!clip->fits(skeleton)) return false;
    for (const Channel& channel : clip->channels()) {
        if (channel.property == Property::weights)
            sampleCurve(*channel.curve, time, std::span(out.morphWeights).subspan(skeleton.morphOffset(channel.node)));
        else
            applyChannel(channel, time, out.transforms[channel.node]);
    }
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
