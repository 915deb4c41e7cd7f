#include "engine/scene/blend_preview.h"

#include "engine/anim/sampler.h"

#include <algorithm>

namespace rigscope {
namespace {

double lengthOf(const Clip* clip) {
    return clip ? clip->duration() : 0;
}

/// With matched phases, the mix lasts as long as its clips do on average. A single pose has no say.
double meanDuration(std::span<const WeightedClip> parts) {
    double total = 0;
    double weights = 0;
    for (const WeightedClip& part : parts) {
        total += lengthOf(part.clip) * part.weight;
        weights += lengthOf(part.clip) > 0 ? part.weight : 0;
    }
    return weights > 0 ? total / weights : 0;
}

} // namespace

BlendPreview::BlendPreview(std::shared_ptr<const Character> character, BlendSetup setup)
    : character_(std::move(character)), setup_(std::move(setup)) {
    const ClipSet& clips = character_->clips;
    if (clips.empty()) problem_ = "There are no clips to blend.";
    if (setup_.kind == BlendKind::line || setup_.kind == BlendKind::plane) {
        weighSpace(setup_.kind == BlendKind::line ? setup_.line : setup_.plane,
                   {1, setup_.kind == BlendKind::line ? 0 : 1});
        duration_ = meanDuration(mixed_);
        return;
    }
    a_ = setup_.a == ClipRef() ? character_->clipNamedLike("walk").value_or(0) : resolve(setup_.a);
    if (setup_.kind == BlendKind::layers) {
        addLayers();
        return;
    }
    b_ = setup_.b == ClipRef() ? character_->clipNamedLike("run").value_or(std::min(1, clips.size() - 1))
                               : resolve(setup_.b);
    const float weight = std::clamp(setup_.mixWeight, 0.F, 1.F);
    mixed_ = {{clips.at(a_), 0, 1 - weight}, {clips.at(b_), 0, weight}};
    // After the fade, B plays for long enough to be judged.
    const Transition& transition = setup_.transition;
    duration_ = setup_.kind == BlendKind::mix ? meanDuration(mixed_)
                                              : std::max(transition.start, 0.F) + std::max(transition.length, 0.F) +
                                                    std::clamp(lengthOf(clips.at(b_)), 1.0, 4.0);
}

int BlendPreview::resolve(const ClipRef& ref) {
    const std::optional<int> found = character_->find(ref);
    if (!found) problem_ = fmt::format("The clip '{}' is missing, so it is left out.", ref.name);
    return found.value_or(-1);
}

void BlendPreview::weighSpace(const BlendSpace& space, glm::vec2 axes) {
    if (space.points.empty() && problem_.empty()) problem_ = "Add clips to the blend space.";
    std::vector<glm::vec2> positions;
    for (const BlendPoint& point : space.points) {
        mixed_.push_back({character_->clips.at(resolve(point.clip))});
        if (mixed_.back().clip) positions.push_back(point.position * axes);
    }
    std::vector<float> weights(positions.size());
    blendSpaceWeights(positions, space.position * axes, weights);
    auto weight = weights.begin();
    for (WeightedClip& part : mixed_) part.weight = part.clip ? *weight++ : 0;
}

void BlendPreview::addLayers() {
    const Skeleton& skeleton = character_->skeleton();
    mixed_ = {{character_->clips.at(a_), 0, 1}};
    const double base = duration_ = lengthOf(mixed_[0].clip);
    for (const BlendLayer& wanted : setup_.layers) {
        const Clip* clip = character_->clips.at(resolve(wanted.clip));
        if (!clip) continue;
        Layer& layer = layers_.emplace_back(Layer{clip, std::clamp(wanted.weight, 0.F, 1.F)});
        for (int node = 0; node < skeleton.size(); ++node)
            layer.mask.push_back(wanted.maskedOut.contains(skeleton.label(node)) ? 0 : 1);
        if (wanted.additive) sampleClip(skeleton, clip, 0, layer.reference.emplace());
        duration_ = std::max(duration_, clip->duration());
    }
    // A whole number of the base's loops, so that the legs do not skip when the preview starts over.
    if (base > 0) duration_ = base * std::ceil(duration_ / base - 1e-6);
}

std::vector<WeightedClip> BlendPreview::partsAt(double time) const {
    std::vector<WeightedClip> parts = mixed_;
    if (setup_.kind == BlendKind::transition) {
        const Transition::Moment moment = setup_.transition.at(time, lengthOf(parts[0].clip), lengthOf(parts[1].clip));
        return {{parts[0].clip, moment.timeA, 1 - moment.weight}, {parts[1].clip, moment.timeB, moment.weight}};
    }
    for (WeightedClip& part : parts) {
        const double matched = duration_ > 0 ? time / duration_ * lengthOf(part.clip) : 0;
        part.time = wrapTime(setup_.kind == BlendKind::layers ? time : matched, lengthOf(part.clip), Wrap::loop);
    }
    return parts;
}

std::vector<WeightedClip> BlendPreview::layersAt(double time) const {
    std::vector<WeightedClip> parts;
    parts.reserve(layers_.size());
    for (const Layer& layer : layers_)
        parts.push_back({layer.clip, wrapTime(time, layer.clip->duration(), layer.clip->ownWrap().value_or(Wrap::loop)),
                         layer.weight});
    return parts;
}

void BlendPreview::sample(double time, LocalPose& out) const {
    const Skeleton& skeleton = character_->skeleton();
    sampleWeighted(skeleton, partsAt(time), out);
    LocalPose above;
    const std::vector<WeightedClip> playing = layersAt(time);
    for (std::size_t index = 0; const Layer& layer : layers_) {
        sampleClip(skeleton, layer.clip, playing[index++].time, above);
        if (layer.reference)
            applyAdditive(skeleton, above, *layer.reference, {layer.weight, layer.mask}, out);
        else
            applyLayer(skeleton, above, {layer.weight, layer.mask}, out);
    }
}

} // namespace rigscope
