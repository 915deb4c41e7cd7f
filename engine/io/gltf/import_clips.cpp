
#include "engine/io/gltf/import_steps.h"
#include "engine/io/gltf/samplers.h"
#include "engine/io/non_finite.h"
#include "engine/io/refusal.h"

namespace rigscope::gltf {
namespace {

std::optional<Property> propertyNamed(const Json& path) {
    for (const Property property : {Property::translation, Property::rotation, Property::scale, Property::weights})
        if (path.is_string() && path.get_ref<const std::string&>() == toString(property)) return property;
    return {};
}

/// Channels that have the same keys share their curve, in any clip.
using Curves = std::map<std::tuple<int, int, std::string, Property>, std::shared_ptr<const Curve>>;

std::shared_ptr<const Curve> curveOf(Import& state, Curves& curves, Json& sampler, int node, Property property,
                                     const std::string& clipLabel) {
    std::shared_ptr<const Curve>& known =
        curves[{sampler.at("input"), sampler.at("output"), sampler.value("interpolation", ""), property}];
    if (known) return known;
    const auto curve = std::make_shared<Curve>(readCurve(state.accessors, sampler, property));
    if (!repairCurve(*curve, node, property, clipLabel, state.model)) return known = curve;
    sampler.update(writeSampler(state.document, *curve, property));
    state.document.isChanged = true;
    return curve;
}

Clip readClip(Import& state, int index, Curves& curves) {
    Json& animation = state.document.json["animations"][index];
    const Json& samplers = member(animation, "samplers");
    const std::string name = member(animation, "name").is_string() ? animation["name"] : "";
    const std::string label = name.empty() ? std::to_string(index) : name;
    std::vector<Channel> channels;
    double duration = 0;
    int sourceIndex = 0;
    for (const Json& channel : member(animation, "channels")) {
        const std::size_t sampler = channel.value("sampler", SIZE_MAX);
        if (sampler >= samplers.size())
            refuse("clip '{}': the sampler of channel {} is out of range", label, sourceIndex);
        const Json& node = member(member(channel, "target"), "node");
        const std::optional<Property> property = propertyNamed(member(member(channel, "target"), "path"));
        if (node.is_number() && property) {
            const int target = state.nodeIndex[node.get<int>()];
            channels.push_back({target, *property,
                                curveOf(state, curves, animation["samplers"][sampler], target, *property, label),
                                sourceIndex});
        } else {
            for (const float time : state.accessors.floats(samplers[sampler].at("input"), 1, "key times"))
                if (std::isfinite(time)) duration = std::max<double>(duration, time);
            state.warn(
                "unsupported-channel",
                "Some channels animate something other than a node's transform or morph weights, and are not played.",
                "Export without animation pointers to see the clips exactly.");
        }
        ++sourceIndex;
    }
    Clip clip = valueOrRefuse(
        Clip::create(state.model.skeleton, name, std::move(channels), {state.document.file, index}, duration));
    const auto isExtended = [](const Json& part) { return part.contains("extras") || part.contains("extensions"); };
    if (isExtended(animation) || std::ranges::any_of(samplers, isExtended) ||
        std::ranges::any_of(member(animation, "channels"), isExtended))
        clip = clip.withExtras(std::make_shared<const std::string>(animation.dump()));
    const Json& extras = member(state.document.json["animations"][index], "extras");
    const Json& loops = member(extras, "loop");
    if (member(extras, "pingpong") == true) return clip.withWrap(Wrap::pingPong);
    return loops.is_boolean() ? clip.withWrap(loops == true ? Wrap::loop : Wrap::once) : clip;
}

} // namespace

void importClips(Import& state) {
    Curves curves;
    const auto count = static_cast<int>(member(state.document.json, "animations").size());
    for (int index = 0; index < count; ++index) {
        advanceOrCancel(state.progress, 0.6F + 0.1F * static_cast<float>(index) / static_cast<float>(count));
        state.model.clips.add(readClip(state, index, curves));
    }
}

} // namespace rigscope::gltf
