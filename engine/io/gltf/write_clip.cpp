#include "engine/io/gltf/write_clip.h"

#include "engine/io/gltf/codes.h"
#include "engine/io/gltf/samplers.h"

namespace rigscope::gltf {
namespace {

/// Exporters leave rotations of packed files a little off unit length, which glTF forbids in floats.
void normalizeRotations(Curve& curve) {
    for (int key = 0; key < curve.keyCount(); ++key) {
        const float length = glm::length(curve.rotation(key));
        if (length == 0 || std::abs(length - 1) < 1e-4F) continue;
        const std::size_t perKey = std::size_t{4} * curve.valuesPerKey();
        for (float& component : std::span(curve.values).subspan(perKey * key, perKey)) component /= length;
    }
}

/// A key that repeats the last value, with flat tangents, changes nothing but the length.
void holdUntil(Curve& curve, float time) {
    const std::span<const float> last = curve.value(curve.keyCount() - 1);
    const std::vector<float> held(last.begin(), last.end());
    const bool cubic = curve.interpolation == Interpolation::cubicSpline;
    if (cubic) std::fill(curve.values.end() - curve.width, curve.values.end(), 0.F);
    curve.values.insert(curve.values.end(), cubic ? held.size() : 0, 0.F);
    curve.values.insert(curve.values.end(), held.begin(), held.end());
    curve.values.insert(curve.values.end(), cubic ? held.size() : 0, 0.F);
    curve.times.push_back(time);
}

std::string asShorts(const std::vector<float>& numbers) {
    std::vector<std::int16_t> shorts(numbers.size());
    std::ranges::transform(numbers, shorts.begin(), [](float number) {
        return static_cast<std::int16_t>(std::round(std::clamp(number, -1.F, 1.F) * INT16_MAX));
    });
    return bytesOf(shorts);
}

} // namespace

int ClipWriter::addKeys(std::string bytes, Json accessor, bool isShared) {
    const auto next = static_cast<int>(member(document_.json, "accessors").size());
    if (isShared)
        if (const auto [entry, isNew] = shared_.try_emplace(accessor.dump() + bytes, next); !isNew)
            return entry->second;
    if (view_ < 0) view_ = document_.addView({});
    Json& view = document_.json["bufferViews"][view_];
    const std::size_t buffer = view["buffer"];
    accessor.update({{"bufferView", view_}, {"byteOffset", document_.buffers[buffer].size()}});
    document_.buffers[buffer] += bytes;
    view["byteLength"] = document_.buffers[buffer].size();
    return pushBack(document_.json["accessors"], std::move(accessor));
}

Json ClipWriter::write(const Clip& clip) {
    Json animation = Json::object();
    if (!clip.name().empty()) animation["name"] = clip.name();
    if (clip.ownWrap())
        animation["extras"][clip.ownWrap() == Wrap::pingPong ? "pingpong" : "loop"] = clip.ownWrap() != Wrap::once;
    const auto duration = static_cast<float>(clip.duration());
    // glTF has no duration: if the longest channel did not bind, another has to keep the clip as long.
    bool reachesEnd = std::ranges::any_of(
        clip.channels(), [&](const Channel& channel) { return channel.curve->times.back() >= duration; });

    std::map<std::pair<const Curve*, Property>, int> samplers;
    for (const Channel& channel : clip.channels()) {
        const auto [sampler, isNew] = samplers.try_emplace({channel.curve.get(), channel.property}, samplers.size());
        animation["channels"].push_back(
            {{"sampler", sampler->second},
             {"target", {{"node", fileNodes_[channel.node]}, {"path", toString(channel.property)}}}});
        if (!isNew) continue;
        Curve curve = *channel.curve;
        // raylib jumps back to an early key once a curve has ended.
        const bool endsEarly = curve.keyCount() > 1 && curve.times.back() < duration;
        if (!std::exchange(reachesEnd, true) || endsEarly) holdUntil(curve, duration);
        if (channel.property == Property::rotation) normalizeRotations(curve);
        const int input = addKeys(bytesOf(curve.times),
                                  {{"componentType", code::float32},
                                   {"type", "SCALAR"},
                                   {"count", curve.times.size()},
                                   {"min", {curve.times.front()}},
                                   {"max", {curve.times.back()}}},
                                  true);
        const bool isScalar = channel.property == Property::weights;
        Json values = {{"componentType", code::float32},
                       {"type", isScalar ? "SCALAR" : fmt::format("VEC{}", curve.width)},
                       {"count", curve.values.size() / (isScalar ? 1 : curve.width)}};
        if (curve.isPacked) values.update({{"componentType", code::int16}, {"normalized", true}});
        const int output = addKeys(curve.isPacked ? asShorts(curve.values) : bytesOf(curve.values), std::move(values),
                                   curve.keyCount() <= 2);
        animation["samplers"].push_back(
            {{"input", input}, {"output", output}, {"interpolation", nameOf(curve.interpolation)}});
    }
    return animation;
}

} // namespace rigscope::gltf
