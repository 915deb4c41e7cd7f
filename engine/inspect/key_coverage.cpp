#include "engine/inspect/key_coverage.h"

#include "engine/anim/clip_timing.h"

#include <algorithm>
#include <set>

namespace rigscope {
namespace {

constexpr float roundingError = 1e-5F;

bool isSameValue(std::span<const float> a, std::span<const float> b, Property property) {
    const auto equalsTimes = [&](float sign) {
        return std::ranges::equal(a, b, [sign](float x, float y) {
            return std::abs(x - sign * y) <= roundingError * std::max(std::abs(y), 1.F);
        });
    };
    return equalsTimes(1) || (property == Property::rotation && equalsTimes(-1));
}

/// The bone whose rotation differs most between two poses of a clip. With no time, the pose is the rest pose.
RestFrame widestRotation(const Skeleton& skeleton, const Clip& clip, std::optional<double> from, double to) {
    RestFrame widest{to};
    for (const Channel& channel : clip.channels()) {
        if (channel.property != Property::rotation) continue;
        const glm::quat start =
            from ? sampleRotation(*channel.curve, *from) : skeleton.node(channel.node).rest.rotation;
        if (const float degrees = degreesBetween(start, sampleRotation(*channel.curve, to)); degrees > widest.degrees)
            widest = {to, channel.node, degrees};
    }
    return widest;
}

} // namespace

double firstKeyTime(const Clip& clip) {
    double first = clip.duration();
    for (const Channel& channel : clip.channels()) first = std::min<double>(first, channel.curve->times.front());
    return first;
}

double endOfMotion(const Clip& clip) {
    double end = 0;
    for (const Channel& channel : clip.channels()) {
        const Curve& curve = *channel.curve;
        int key = curve.keyCount() - 1;
        const std::span<const float> last = curve.value(key);
        // Between equal cubic keys the tangents can still make it move.
        const auto holdsFrom = [&](int earlier) {
            std::vector<float> between(curve.width);
            sampleCurve(curve, glm::mix(curve.times[earlier], curve.times[earlier + 1], 0.3F), between);
            return isSameValue(curve.value(earlier), last, channel.property) &&
                   (curve.interpolation != Interpolation::cubicSpline || isSameValue(between, last, channel.property));
        };
        while (key > 0 && curve.times[key] > end && holdsFrom(key - 1)) --key;
        if (key > 0) end = std::max<double>(end, curve.times[key]);
    }
    return end;
}

std::optional<RestFrame> findRestFrame(const Skeleton& skeleton, const Clip& clip, ClipEnd end) {
    constexpr float leastJump = 30;
    constexpr float nearRest = 25; // The T-pose at the start of a take straightens limbs that rest at an angle.
    const double frame = 1 / detectFrameRate(clip);
    const double first = std::max(firstKeyTime(clip), 0.0);
    if (clip.duration() - first < 4 * frame) return {};
    const double at = end == ClipEnd::first ? first : clip.duration();
    const double inwards = end == ClipEnd::first ? frame : -frame;

    const RestFrame jump = widestRotation(skeleton, clip, at, at + inwards);
    if (jump.degrees < leastJump) return {};
    const float offRest = widestRotation(skeleton, clip, {}, at).degrees;
    const float nextStep = widestRotation(skeleton, clip, at + inwards, at + 2 * inwards).degrees;
    if (offRest > std::min(nearRest, jump.degrees / 3) || nextStep > jump.degrees / 4) return {};
    return jump;
}

Channel restChannel(const Node& node, TrackId track) {
    const auto& [t, r, s] = node.rest;
    std::vector<float> value;
    switch (track.property) {
    case Property::translation: value = {t.x, t.y, t.z}; break;
    case Property::rotation: value = {r.x, r.y, r.z, r.w}; break;
    case Property::scale: value = {s.x, s.y, s.z}; break;
    case Property::weights:
        for (const MorphSlot& morph : node.morphs) value.push_back(morph.restWeight);
    }
    const auto width = static_cast<int>(value.size());
    return {track.node, track.property,
            std::make_shared<const Curve>(Curve{Interpolation::linear, width, {0}, std::move(value)})};
}

bool staysAtRest(const Node& node, const Channel& channel) {
    const Curve& curve = *channel.curve;
    const Channel rest = restChannel(node, {channel.node, channel.property});
    if (curve.interpolation == Interpolation::cubicSpline && varies(curve, roundingError)) return false;
    for (int key = 0; key < curve.keyCount(); ++key)
        if (!isSameValue(curve.value(key), rest.curve->values, channel.property)) return false;
    return true;
}

std::vector<TrackId> tracksOffRest(const Skeleton& skeleton, const ClipSet& clips) {
    std::set<TrackId> tracks;
    for (const Clip& clip : clips)
        for (const Channel& channel : clip.channels())
            if (const TrackId track{channel.node, channel.property};
                !tracks.contains(track) && !staysAtRest(skeleton.node(channel.node), channel))
                tracks.insert(track);
    return {tracks.begin(), tracks.end()};
}

std::vector<TrackId> tracksLeftOut(const Clip& clip, std::span<const TrackId> tracks) {
    std::vector<TrackId> missing;
    for (const TrackId& track : tracks)
        if (!clip.channels().empty() && !clip.curveOf(track.node, track.property)) missing.push_back(track);
    return missing;
}

} // namespace rigscope
