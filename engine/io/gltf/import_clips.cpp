#include "engine/core/limits.h"
#include "engine/io/gltf/import_steps.h"
#include "engine/io/refusal.h"

namespace rigscope::gltf {
namespace {

std::optional<Property> propertyNamed(const Json& path) {
    for (const Property property : {Property::translation, Property::rotation, Property::scale, Property::weights})
        if (path.is_string() && path.get_ref<const std::string&>() == toString(property)) return property;
    return {};
}

Interpolation interpolationOf(const tinygltf::AnimationSampler& sampler) {
    if (sampler.interpolation == "STEP") return Interpolation::step;
    if (sampler.interpolation == "CUBICSPLINE") return Interpolation::cubicSpline;
    if (sampler.interpolation != "LINEAR") refuse("the interpolation '{}' is not one of glTF's", sampler.interpolation);
    return Interpolation::linear;
}

Curve readCurve(Import& state, const tinygltf::AnimationSampler& sampler, Property property) {
    const int outputWidth = property == Property::rotation ? 4 : 3;
    const bool weights = property == Property::weights;
    return {interpolationOf(sampler), weights ? weightsPerKey(state.gltf, sampler) : outputWidth,
            state.accessors.floats(sampler.input, 1, "key times"),
            state.accessors.floats(sampler.output, weights ? 1 : outputWidth, "key values")};
}

/// Channels come from the JSON, because tinygltf leaves out those that it cannot parse without a word.
Clip readClip(Import& state, int index) {
    const tinygltf::Animation& animation = state.gltf.animations[index];
    const std::string label = animation.name.empty() ? std::to_string(index) : animation.name;
    std::vector<Channel> channels;
    double duration = 0;
    int sourceIndex = 0;
    for (const Json& channel : member(state.document.json["animations"][index], "channels")) {
        const std::size_t sampler = channel.value("sampler", SIZE_MAX);
        if (sampler >= animation.samplers.size())
            refuse("clip '{}': the sampler of channel {} is out of range", label, sourceIndex);
        const Json& node = member(member(channel, "target"), "node");
        const std::optional<Property> property = propertyNamed(member(member(channel, "target"), "path"));
        if (node.is_number() && property) {
            channels.push_back({state.nodeIndex[node.get<int>()], *property,
                                std::make_shared<Curve>(readCurve(state, animation.samplers[sampler], *property)),
                                sourceIndex});
        } else {
            for (const float time : state.accessors.floats(animation.samplers[sampler].input, 1, "key times"))
                if (std::isfinite(time)) duration = std::max<double>(duration, time);
            state.warn(
                "unsupported-channel",
                "Some channels animate something other than a node's transform or morph weights, and are not played.",
                "Export without animation pointers to see the clips exactly.");
        }
        ++sourceIndex;
    }
    const Clip clip = valueOrRefuse(Clip::create(state.model.skeleton, animation.name, std::move(channels),
                                                 {state.document.file, index}, duration));
    return member(member(state.document.json["animations"][index], "extras"), "loop") == true ? clip.markedLooping()
                                                                                              : clip;
}

} // namespace

int weightsPerKey(const tinygltf::Model& gltf, const tinygltf::AnimationSampler& sampler) {
    const std::size_t valuesPerKey = interpolationOf(sampler) == Interpolation::cubicSpline ? 3 : 1;
    const std::size_t width = gltf.accessors[sampler.output].count /
                              std::max<std::size_t>(gltf.accessors[sampler.input].count * valuesPerKey, 1);
    if (width > limits::morphTargets)
        refuse("a clip keys more than the limit of {} morph targets", limits::morphTargets);
    return static_cast<int>(width);
}

void importClips(Import& state) {
    const auto count = static_cast<int>(state.gltf.animations.size());
    for (int index = 0; index < count; ++index) {
        advanceOrCancel(state.progress, 0.6F + 0.1F * static_cast<float>(index) / static_cast<float>(count));
        state.model.clips.add(readClip(state, index));
    }
}

} // namespace rigscope::gltf
