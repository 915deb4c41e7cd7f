#include "engine/inspect/engines/keys.h"

#include <algorithm>
#include <cassert>

namespace rigscope::engines {
namespace {

std::span<float> slotOf(Curve& curve, int key, int slot) {
    return std::span(curve.values).subspan(static_cast<std::size_t>(key * 3 + slot) * curve.width, curve.width);
}

bool isConstant(const Curve& curve) {
    return curve.interpolation != Interpolation::cubicSpline &&
           std::equal(curve.values.begin() + curve.width, curve.values.end(), curve.values.begin());
}

/// Cubic keys that are read as plain ones give tangents for values.
Curve reinterpreted(Curve curve, Interpolation interpolation) {
    assert(interpolation != Interpolation::cubicSpline);
    curve.interpolation = interpolation;
    curve.values.resize(curve.times.size() * curve.width);
    return curve;
}

Curve withoutTangents(const Curve& curve) {
    Curve plain{Interpolation::linear, curve.width, curve.times};
    for (int key = 0; key < curve.keyCount(); ++key) std::ranges::copy(curve.value(key), back_inserter(plain.values));
    return plain;
}

Curve withTangentsPerInterval(Curve curve) {
    for (int key = 0; key + 1 < curve.keyCount(); ++key)
        if (const float span = curve.times[key + 1] - curve.times[key]; span > 0)
            for (const std::span<float> tangent : {slotOf(curve, key, 2), slotOf(curve, key + 1, 0)})
                for (float& number : tangent) number /= span;
    return curve;
}

/// Each interval takes the shorter arc by negating its end value alone, and its tangents lose their w.
Curve withFlatQuaternionTangents(const Curve& stored) {
    Curve curve = stored;
    const auto scale = [&](int key, int slot, float factor) {
        for (float& number : slotOf(curve, key, slot)) number *= factor;
    };
    float sign = 1;
    for (int key = 0; key < curve.keyCount(); ++key) {
        scale(key, 0, sign);
        if (key > 0 && glm::dot(stored.rotation(key - 1), stored.rotation(key)) < 0) sign = -sign;
        scale(key, 1, sign);
        scale(key, 2, sign);
        slotOf(curve, key, 0)[3] = slotOf(curve, key, 2)[3] = 0;
    }
    return curve;
}

/// From the time of its last key on, the curve holds the value of `key`.
Curve endingOn(const Curve& stored, int key) {
    Curve curve = stored;
    curve.times.push_back(curve.times.back());
    for (int slot = 0; slot < curve.valuesPerKey(); ++slot)
        std::ranges::copy(stored.value(key), back_inserter(curve.values));
    return curve;
}

bool liesOnFrames(const Curve& curve, double duration, double framesPerSecond) {
    return curve.interpolation != Interpolation::cubicSpline && std::ranges::all_of(curve.times, [&](double time) {
               return time == duration || std::abs(std::remainder(time * framesPerSecond, 1)) < 1e-3;
           });
}

bool turnsFarBetweenKeys(const Curve& curve) {
    // Under 8 degrees, mixing by component is less than a thousandth of a degree off the arc.
    constexpr float nearDot = 0.9976F;
    for (int key = 1; key < curve.keyCount() && curve.interpolation == Interpolation::linear; ++key)
        if (std::abs(glm::dot(curve.rotation(key - 1), curve.rotation(key))) < nearDot) return true;
    return false;
}

void misreadCubic(Quirks& quirks, Channel& channel) {
    const auto replace = [&](Curve curve) { channel.curve = std::make_shared<Curve>(std::move(curve)); };
    if (channel.property != Property::rotation) {
        if (quirks.applies(Behaviour::unscaledTangents)) replace(withTangentsPerInterval(*channel.curve));
    } else if (quirks.applies(Behaviour::slerpsCubicRotations)) {
        replace(withoutTangents(*channel.curve));
    } else if (quirks.applies(Behaviour::flatQuaternionTangents)) {
        replace(withFlatQuaternionTangents(*channel.curve));
    }
}

void misreadKeys(Quirks& quirks, const Clip& clip, Channel& channel) {
    if (channel.property == Property::weights || isConstant(*channel.curve)) return;
    const auto replace = [&](Curve curve) { channel.curve = std::make_shared<Curve>(std::move(curve)); };
    if (const Interpolation last = lastInterpolationOf(clip, channel.node); quirks.applies(
            Behaviour::oneInterpolation, last != channel.curve->interpolation && last != Interpolation::cubicSpline))
        replace(reinterpreted(*channel.curve, last));
    if (channel.curve->interpolation == Interpolation::cubicSpline) misreadCubic(quirks, channel);

    const int keys = channel.curve->keyCount();
    const bool isStep = channel.curve->interpolation == Interpolation::step;
    if (quirks.applies(Behaviour::restartsAfterLastKey, keys > 1))
        replace(endingOn(*channel.curve, isStep ? 0 : 1));
    else if (quirks.applies(Behaviour::skipsLastStep, keys > 1 && isStep))
        replace(endingOn(*channel.curve, keys - 2));

    if (const std::optional<double> rate = quirks.engine.bakesCurvesAt;
        rate && quirks.has(Behaviour::bakesCurves) &&
        quirks.applies(Behaviour::bakesCurves, !liesOnFrames(*channel.curve, clip.duration(), *rate)))
        replace(bakeCurve(channel, clip.duration(), *rate));
}

glm::quat sampleTurn(const Curve& curve, double time, float lerpsAbove) {
    if (lerpsAbove > 1 || curve.interpolation != Interpolation::linear) return sampleRotation(curve, time);
    const auto next =
        static_cast<int>(std::ranges::upper_bound(curve.times, static_cast<float>(time)) - curve.times.begin());
    if (next == 0 || next == curve.keyCount()) return glm::normalize(curve.rotation(std::max(next - 1, 0)));
    const glm::quat from = curve.rotation(next - 1);
    const glm::quat to = curve.rotation(next);
    const float dot = glm::dot(from, to);
    const auto share = static_cast<float>((time - curve.times[next - 1]) / (curve.times[next] - curve.times[next - 1]));
    if (std::abs(dot) <= lerpsAbove) return slerpShortest(from, to, share);
    return glm::normalize(from * (1 - share) + (dot < 0 ? -to : to) * share);
}

} // namespace

void Tracks::sample(const Skeleton& skeleton, double time, LocalPose& pose) const {
    for (const Channel& channel : channels) {
        Transform& local = pose.transforms[channel.node];
        switch (channel.property) {
        case Property::translation: local.translation = sampleVector(*channel.curve, time); break;
        case Property::rotation: local.rotation = sampleTurn(*channel.curve, time, lerpsAbove); break;
        case Property::scale: local.scale = sampleVector(*channel.curve, time); break;
        case Property::weights:
            sampleCurve(*channel.curve, time, std::span(pose.morphWeights).subspan(skeleton.morphOffset(channel.node)));
        }
    }
}

Interpolation lastInterpolationOf(const Clip& clip, int node) {
    assert(!clip.channelsOf(node).empty());
    return clip.channelsOf(node).back().curve->interpolation;
}

Curve bakeCurve(const Channel& channel, double duration, double framesPerSecond) {
    const Curve& curve = *channel.curve;
    if (curve.keyCount() == 1) return curve;
    Curve result{curve.interpolation == Interpolation::step ? Interpolation::step : Interpolation::linear, curve.width};
    const int frames = static_cast<int>(std::min(std::ceil(duration * framesPerSecond - 1e-3), 1e6));
    std::vector<float> value(curve.width);
    for (int frame = 0; frame <= frames; ++frame) {
        const double time = frame == frames ? duration : frame / framesPerSecond;
        if (channel.property == Property::rotation) {
            const glm::quat rotation = sampleRotation(curve, time);
            value = {rotation.x, rotation.y, rotation.z, rotation.w};
        } else {
            sampleCurve(curve, time, value);
        }
        result.times.push_back(static_cast<float>(time));
        result.values.insert(result.values.end(), value.begin(), value.end());
    }
    return result;
}

Tracks readTracks(Quirks& quirks, const Model& file, const Clip& clip) {
    assert(clip.fits(file.skeleton));
    const std::vector<bool> isJoint = jointsKnownTo(quirks.engine, file);
    const std::vector<bool> isOutside = jointsOutsideScene(file);
    Tracks tracks{{}, 0};
    bool dropsAny = false;
    for (Channel channel : clip.channels()) {
        const bool isMorph = channel.property == Property::weights;
        if (quirks.applies(Behaviour::dropsMorphs, isMorph) ||
            quirks.applies(Behaviour::freezesOutsideJoints, isOutside[channel.node]) ||
            quirks.applies(Behaviour::dropsPointerChannels, storageOf(file).pointerCurves.contains(channel.curve)) ||
            quirks.applies(Behaviour::dropsNodeChannels, !isMorph && !isJoint[channel.node])) {
            dropsAny = true;
            continue;
        }
        tracks.duration = std::max<double>(tracks.duration, channel.curve->times.back());
        if (quirks.applies(Behaviour::dropsIntegerKeys,
                           channel.curve->isPacked || storageOf(file).integerCurves.contains(channel.curve)))
            continue;
        misreadKeys(quirks, clip, channel);
        for (const auto& [behaviour, dot] :
             {std::pair(Behaviour::lerpsRotations, -1.F), {Behaviour::lerpsNearRotations, 0.95F}})
            if (channel.property == Property::rotation && tracks.lerpsAbove > 1 && quirks.has(behaviour) &&
                quirks.applies(behaviour, turnsFarBetweenKeys(*channel.curve)))
                tracks.lerpsAbove = dot;
        tracks.channels.push_back(std::move(channel));
    }
    if (!dropsAny) tracks.duration = clip.duration();
    return tracks;
}

} // namespace rigscope::engines
