#include "engine/anim/cut.h"

#include <algorithm>

namespace rigscope {
namespace {

/// Keys closer than this to an end of the range are on it: frames and stored times round differently.
constexpr double sameTime = 1e-4;

/// A cubic curve's slope just after `time`, or just before it.
float slopeOf(const Curve& curve, double time, int component, bool after) {
    const auto next = after ? std::ranges::upper_bound(curve.times, static_cast<float>(time))
                            : std::ranges::lower_bound(curve.times, static_cast<float>(time));
    if (next == curve.times.begin() || next == curve.times.end()) return 0;
    const auto key = static_cast<int>(next - curve.times.begin()) - 1;
    const double span = *next - curve.times[key];
    const double t = (time - curve.times[key]) / span;
    const float* from = &curve.value(key)[component];
    const float* to = &curve.value(key + 1)[component];
    return static_cast<float>(6 * t * (1 - t) * (*to - *from) / span + (1 - t) * (1 - 3 * t) * from[curve.width] +
                              t * (3 * t - 2) * *(to - curve.width));
}

double snappedToKey(const Curve& curve, double time) {
    const auto key = std::ranges::lower_bound(curve.times, time - sameTime);
    return key != curve.times.end() && *key <= time + sameTime ? *key : time;
}

Curve cutCurve(const Channel& channel, const Cut& cut) {
    const Curve& curve = *channel.curve;
    const bool cubic = curve.interpolation == Interpolation::cubicSpline;
    Curve result{curve.interpolation, curve.width};
    const auto addKey = [&](double time, double placedAt) {
        const auto addSlopes = [&](bool after) {
            for (int i = 0; cubic && i < curve.width; ++i)
                result.values.push_back(slopeOf(curve, time, i, after) * static_cast<float>(cut.speed));
        };
        result.times.push_back(static_cast<float>((placedAt - cut.start) / cut.speed));
        addSlopes(false);
        if (channel.property == Property::rotation && !cubic) {
            const glm::quat q = sampleRotation(curve, time);
            result.values.insert(result.values.end(), {q.x, q.y, q.z, q.w});
        } else {
            for (int i = 0; i < curve.width; ++i) result.values.push_back(sampleComponent(curve, time, i));
        }
        addSlopes(true);
    };
    addKey(snappedToKey(curve, cut.start), cut.start);
    for (auto key = std::ranges::upper_bound(curve.times, cut.start + sameTime);
         key != curve.times.end() && *key < cut.end - sameTime; ++key)
        addKey(*key, *key);
    addKey(snappedToKey(curve, cut.end), cut.end);
    return result;
}

} // namespace

Result<Clip> cutClip(const Skeleton& skeleton, const Clip& clip, std::string name, const Cut& cut) {
    constexpr double partOfAFrame = 0.02;
    if (!clip.fits(skeleton)) return fail("the clip '{}' belongs to another skeleton", clip.label());
    if (std::isnan(cut.end - cut.start) || cut.end - cut.start <= 2 * sameTime)
        return fail("its range is empty or inverted: it must end after it starts");
    if (cut.start < 0 || cut.end > clip.duration() + partOfAFrame)
        return fail("its range reaches outside '{}', which lasts {:.3f} s", clip.label(), clip.duration());
    if (!std::isfinite(cut.speed) || cut.speed <= 0) return fail("its speed must be above 0");
    std::vector<Channel> channels;
    for (const Channel& channel : clip.channels())
        channels.push_back({channel.node, channel.property, std::make_shared<Curve>(cutCurve(channel, cut))});
    return Clip::create(skeleton, std::move(name), std::move(channels), {},
                        static_cast<float>((cut.end - cut.start) / cut.speed))
        .map([&](const Clip& made) { return made.withWrap(cut.wrap); });
}

} // namespace rigscope
