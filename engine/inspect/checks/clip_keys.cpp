#include "engine/anim/clip_timing.h"
#include "engine/core/text.h"
#include "engine/inspect/checks/checks.h"
#include "engine/inspect/key_coverage.h"

#include <algorithm>
#include <set>

namespace rigscope::checks {
namespace {

/// Shrinking a bone to nothing is how animators hide a jump.
bool isScaledAway(const Skeleton& skeleton, const Clip& clip, int node, double time) {
    for (; node != noNode; node = skeleton.node(node).parent)
        if (glm::length(sampleBone(skeleton, &clip, time, node).value_or(Transform()).scale) <=
            0.02F * glm::length(skeleton.node(node).rest.scale))
            return true;
    return false;
}

} // namespace

Findings lateFirstKey(const Subject& /*subject*/, const Clip& clip) {
    const double first = firstKeyTime(clip);
    // A clip with keys at one time only is a pose, and has no loop to stall.
    if (first <= 0.5 / detectFrameRate(clip) || first == clip.duration()) return {};
    return {{.id = "late-first-key",
             .message = fmt::format("The first key of '{}' is at {:.3f} s, so each loop stalls for that long.",
                                    clip.label(), first),
             .fix = "Move the keys to start at frame 0, or export with that option.",
             .time = first}};
}

Findings negativeKeyTime(const Subject& /*subject*/, const Clip& clip) {
    const double first = firstKeyTime(clip);
    if (first >= 0) return {};
    return {{.id = "negative-key-time",
             .message = fmt::format("'{}' has keys from {:.3f} s, and whatever lies before 0 is cut off.", clip.label(),
                                    first),
             .fix = "Move the keys to start at frame 0, or export with that option.",
             .time = 0}};
}

Findings restPoseFrame(const Subject& subject, const Clip& clip) {
    for (const ClipEnd end : {ClipEnd::first, ClipEnd::last})
        if (const std::optional<RestFrame> frame = findRestFrame(subject.skeleton, clip, end))
            return {
                {.id = "rest-pose-frame",
                 .message = fmt::format("The {} frame of '{}' is the rest pose, and '{}' jumps {:.0f} degrees there.",
                                        end == ClipEnd::first ? "first" : "last", clip.label(),
                                        subject.skeleton.label(frame->node), frame->degrees),
                 .fix = "Trim that frame.",
                 .bone = subject.skeleton.label(frame->node),
                 .time = end == ClipEnd::first ? 0 : clip.duration()}};
    return {};
}

Findings stillFrames(const Subject& /*subject*/, const Clip& clip) {
    constexpr double shortestTail = 1;
    const double end = endOfMotion(clip);
    if (clip.channels().empty() || clip.duration() - end < std::max(shortestTail, end)) return {};
    return {{.id = "still-frames",
             .severity = Severity::info,
             .message = end == 0 ? fmt::format("'{}' lasts {:.2f} s, but moves nothing.", clip.label(), clip.duration())
                                 : fmt::format("'{}' lasts {:.2f} s, but nothing moves after {:.2f} s.", clip.label(),
                                               clip.duration(), end),
             .fix = end == 0 ? "Check that the right action was exported."
                             : "Trim the still frames, or export only the action's own range.",
             .time = end}};
}

Findings unevenCoverage(const Subject& subject) {
    const ClipSet& clips = subject.options.posesFrom ? *subject.options.posesFrom : subject.model.clips;
    const std::vector<TrackId> moved = tracksOffRest(subject.skeleton, clips);
    Findings first;
    std::size_t count = 0;
    for (const Clip& clip : clips) {
        const std::vector<TrackId> missing = tracksLeftOut(clip, moved);
        if (missing.empty() || count++ > 0) continue;
        const std::string bone = subject.skeleton.label(missing.front().node);
        first = {{.id = "uneven-coverage",
                  .severity = Severity::info,
                  .message = fmt::format("'{}' does not key the {} of '{}', which other clips change. In some engines "
                                         "it then stays as the clip before left it.",
                                         clip.label(), toString(missing.front().property), bone),
                  .fix = "Key the same bones in every clip.",
                  .bone = bone,
                  .clip = clip.label()}};
    }
    if (count > 1) first.front().message += fmt::format(" The same holds for {}.", counted(count - 1, "more clip"));
    return first;
}

Findings rotationPop(const Subject& subject, const Clip& clip) {
    constexpr double window = 1.0 / 30;
    Findings worst;
    float widest = subject.thresholds.rotationPop;
    std::set<const Curve*> smooth; // Thousands of channels may share one.
    for (const Channel& channel : clip.channels()) {
        const Curve& curve = *channel.curve;
        if (channel.property != Property::rotation || curve.interpolation == Interpolation::step ||
            !smooth.insert(&curve).second)
            continue;
        for (int key = 0; key + 1 < curve.keyCount(); ++key) {
            const double time = curve.times[key];
            const float degrees = degreesBetween(curve.rotation(key), sampleRotation(curve, time + window));
            if (degrees > widest) smooth.erase(&curve);
            if (degrees <= widest || isScaledAway(subject.skeleton, clip, channel.node, time) ||
                isScaledAway(subject.skeleton, clip, channel.node, time + window))
                continue;
            widest = degrees;
            const std::string bone = subject.skeleton.label(channel.node);
            worst = {{.id = "rotation-pop",
                      .message = fmt::format("In '{}', '{}' rotates {:.0f} degrees within 1/30 s at {:.3f} s.",
                                             clip.label(), bone, degrees, time),
                      .fix = "Look for a flipped IK pole or a gimbal jump there, and run an Euler filter.",
                      .bone = bone,
                      .time = time}};
        }
    }
    return worst;
}

Findings signFlip(const Subject& subject, const Clip& clip) {
    Findings first;
    for (const Channel& channel : clip.channels()) {
        const Curve& curve = *channel.curve;
        const bool cubic = curve.interpolation == Interpolation::cubicSpline;
        if (channel.property != Property::rotation || (!first.empty() && !cubic)) continue;
        for (int key = 1; key < curve.keyCount(); ++key) {
            if (glm::dot(curve.rotation(key - 1), curve.rotation(key)) >= 0) continue;
            const std::string bone = subject.skeleton.label(channel.node);
            first = {{.id = "sign-flip",
                      .severity = cubic ? Severity::warning : Severity::info,
                      .message = fmt::format("In '{}', the quaternion of '{}' changes sign at {:.3f} s. {}",
                                             clip.label(), bone, curve.times[key],
                                             cubic ? "A cubic spline swings the long way round there."
                                                   : "That is harmless where an engine takes the shorter arc."),
                      .fix = "Export with continuous quaternions.",
                      .bone = bone,
                      .time = curve.times[key]}};
            if (cubic) return first;
            break;
        }
    }
    return first;
}

Findings droppedChannel(const Subject& subject, const Clip& clip) {
    for (const EngineProfile& engine : subject.options.engines)
        for (const Channel& channel : clip.channels()) {
            const bool morph = channel.property == Property::weights;
            if (morph ? engine.playsMorphs : engine.playsNodeChannels || subject.skeleton.isJoint(channel.node))
                continue;
            if (staysAtRest(subject.skeleton.node(channel.node), channel)) continue;
            const std::string node = subject.skeleton.label(channel.node);
            return {{.id = "dropped-channel",
                     .message =
                         fmt::format("{} does not play {}, which '{}' has on '{}'.", engine.title,
                                     morph ? "morph weights" : "keys on nodes that are not joints", clip.label(), node),
                     .fix = "Drive that motion with a joint.",
                     .bone = node}};
        }
    return {};
}

} // namespace rigscope::checks
