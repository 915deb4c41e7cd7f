#include "engine/inspect/engines/keys.h"

#include "engine/edit/channels.h"
#include "engine/edit/clip_edits.h"

#include <algorithm>

namespace rigscope {
namespace {

/// Adds times between two keys until a straight line, however rotations are mixed along it, follows the curve.
void subdivide(const Channel& channel, float from, float to, std::vector<float>& times) {
    constexpr float finest = 1.F / 240;
    const std::array probes = {from, glm::mix(from, to, 0.25F), glm::mix(from, to, 0.5F), to};
    const Curve exact = edits::sampledAt(channel, probes);
    float size = 1e-6F;
    for (const float value : exact.values) size = std::max(size, std::abs(value));
    bool isStraight = true;
    for (const int probe : {1, 2}) {
        std::vector<float> mixed(exact.width);
        for (int i = 0; i < exact.width; ++i)
            mixed[i] = glm::mix(exact.value(0)[i], exact.value(3)[i], 0.25F * static_cast<float>(probe));
        const float length =
            channel.property == Property::rotation ? glm::length(glm::vec4(mixed[0], mixed[1], mixed[2], mixed[3])) : 1;
        for (int i = 0; i < exact.width; ++i)
            isStraight &= std::abs(mixed[i] / length - exact.value(probe)[i]) <= 1e-4F * size;
    }
    if (isStraight || to - from < 2 * finest) return;
    subdivide(channel, from, probes[2], times);
    times.push_back(probes[2]);
    subdivide(channel, probes[2], to, times);
}

/// A step becomes a ramp too short for any frame to fall on, which ends just before its key.
Curve rampsFor(const Curve& steps, float duration) {
    Curve ramps{Interpolation::linear, steps.width};
    const auto add = [&](float time, int key) {
        if (!ramps.times.empty() && time <= ramps.times.back()) return;
        ramps.times.push_back(time);
        std::ranges::copy(steps.value(key), back_inserter(ramps.values));
    };
    const float instant = std::max(1e-4F, 1e-6F * duration);
    add(std::min(steps.times.front(), 0.F), 0);
    for (int key = 1; key < steps.keyCount(); ++key) {
        if (std::ranges::equal(steps.value(key), steps.value(key - 1))) continue;
        add(steps.times[key] - 3 * instant, key - 1);
        add(std::max(steps.times[key] - instant, ramps.times.back() + instant / 2), key);
    }
    if (steps.keyCount() > 1) add(duration, steps.keyCount() - 1);
    return ramps;
}

} // namespace

Result<Clip> applyEdit(const FixSignFlips& edit, const Model& model, const Clip& clip) {
    return edits::withCurves(model.skeleton, clip, [&](const Channel& channel) -> std::optional<Curve> {
        if (channel.property != Property::rotation || (channel.curve->valuesPerKey() == 3 && !edit.cubicToo)) return {};
        Curve curve = *channel.curve;
        const std::size_t perKey = std::size_t{4} * curve.valuesPerKey();
        for (int key = 1; key < curve.keyCount(); ++key)
            if (glm::dot(curve.rotation(key - 1), curve.rotation(key)) < 0)
                for (float& number : std::span(curve.values).subspan(key * perKey, perKey)) number = -number;
        return curve;
    });
}

Result<Clip> applyEdit(const Resample& edit, const Model& model, const Clip& clip) {
    if (const bool isRate = edit.framesPerSecond >= 1 && edit.framesPerSecond <= 1000; !isRate)
        return fail("the frame rate must be from 1 to 1000");
    return edits::withCurves(model.skeleton, clip, [&](const Channel& channel) {
        const Curve frames = engines::bakeCurve(channel, clip.duration(), edit.framesPerSecond);
        Curve curve = edits::sampledAt(channel, frames.times);
        if (frames.interpolation == Interpolation::step) curve.interpolation = Interpolation::step;
        return curve;
    });
}

Result<Clip> applyEdit(const PlainKeys& /*edit*/, const Model& model, const Clip& clip) {
    const auto duration = static_cast<float>(clip.duration());
    return edits::withCurves(model.skeleton, clip, [&](const Channel& channel) -> std::optional<Curve> {
        const Curve& curve = *channel.curve;
        if (curve.interpolation == Interpolation::step) return rampsFor(curve, duration);
        std::vector<float> times{curve.times.front()};
        for (const float next : curve.times) {
            if (next == times.back()) continue;
            subdivide(channel, times.back(), next, times);
            times.push_back(next);
        }
        if (times.size() > 1 && times.back() < duration) times.push_back(duration);
        if (times == curve.times && curve.interpolation == Interpolation::linear && !curve.isPacked) return {};
        return edits::sampledAt(channel, times);
    });
}

} // namespace rigscope
