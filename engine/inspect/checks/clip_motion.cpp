#include "engine/core/name_suggestions.h"
#include "engine/inspect/checks/checks.h"
#include "engine/inspect/motion.h"

#include <algorithm>

namespace rigscope::checks {

namespace {

/// In dying, sitting down or bracing, the hips move too. But the feet stay behind, or the body ends in another posture.
bool onlyChangesPosture(const Subject& subject, const Clip& clip, int carrier) {
    std::array<Pose, 2> ends;
    evaluatePose(subject.skeleton, &clip, 0, ends[0]);
    evaluatePose(subject.skeleton, &clip, clip.duration(), ends[1]);
    const auto wayOf = [&](int node) { return originOf(ends[1].model[node]) - originOf(ends[0].model[node]); };
    const float distance = glm::length(wayOf(carrier) * glm::vec3(1, 0, 1));
    const bool isOnGround = std::abs(originOf(subject.rest.model[carrier]).y) < 0.05F * subject.height &&
                            bodyPartOf(subject.skeleton.label(carrier)) != "hips";
    if (isOnGround || distance > 1.5F * subject.height) return false;
    const std::vector<int> feet = findFeet(subject.skeleton);
    const bool sinksOrRises = std::abs(wayOf(carrier).y) > 0.5F * distance && distance < 0.75F * subject.height;
    if (feet.empty() || sinksOrRises) return sinksOrRises;

    glm::vec3 wayOfFeet(0);
    for (const int foot : feet) wayOfFeet += wayOf(foot) / static_cast<float>(feet.size());
    return glm::distance(wayOf(carrier), wayOfFeet) > std::min(0.3F * distance, 0.2F * subject.height);
}

} // namespace

Findings loopSeam(const Subject& subject, const Clip& clip) {
    if (!isLooping(clip)) return {};
    const std::vector<SeamGap> gaps = measureLoopSeam(subject.skeleton, clip);
    if (gaps.empty()) return {};
    const SeamGap& widest = gaps.front();
    const SeamGap& furthest = *std::ranges::max_element(gaps, {}, &SeamGap::distance);
    // An offset counts as the angle that it subtends at half the skeleton's height.
    const float offsetDegrees = glm::degrees(furthest.distance / (subject.height / 2));
    const float degrees = std::max(widest.degrees, offsetDegrees);
    if (degrees <= subject.thresholds.loopSeamInfo) return {};
    const bool turned = widest.degrees >= offsetDegrees;
    const std::string bone = subject.skeleton.label(turned ? widest.node : furthest.node);
    return {{.id = "loop-seam",
             .severity = degrees > subject.thresholds.loopSeamWarning ? Severity::warning : Severity::info,
             .message = fmt::format("'{}' ends with '{}' {} away from its start, so the loop pops.", clip.label(), bone,
                                    turned ? fmt::format("{:.1f} degrees", widest.degrees)
                                           : fmt::format("{:.3g} m", furthest.distance)),
             .fix = "Copy the first frame's pose to the last.",
             .bone = bone,
             .time = clip.duration()}};
}

Findings rootMotion(const Subject& subject, const Clip& clip) {
    const std::optional<int> carrier =
        detectTravelBone(subject.skeleton, clip, subject.thresholds.rootMotion * subject.height);
    if (!carrier || onlyChangesPosture(subject, clip, *carrier)) return {};
    const float distance = glm::length(travelAt(subject.skeleton, clip, *carrier, clip.duration()));
    const std::string bone = subject.skeleton.label(*carrier);
    const bool onHips = bodyPartOf(bone) == "hips";
    return {{.id = "root-motion",
             .severity = onHips ? Severity::warning : Severity::info,
             .message = fmt::format("'{}' has {:.3g} m of root motion at {:.3g} m/s, carried by '{}'.{}", clip.label(),
                                    distance, distance / clip.duration(), bone,
                                    onHips ? " Engines take root motion from a root bone, not from the hips." : ""),
             .fix = onHips ? "Move the root motion to a root bone on the ground, or set In Place (--in-place)."
                           : "Turn on root motion in the engine, or set In Place (--in-place).",
             .bone = bone}};
}

Findings footSlide(const Subject& subject, const Clip& clip) {
    // In a fall or a fight, feet slide on purpose.
    if (!isLooping(clip)) return {};
    const std::optional<int> carrier =
        detectTravelBone(subject.skeleton, clip, subject.thresholds.rootMotion * subject.height);
    const Footwork footwork = measureFootwork(subject.skeleton, clip, subject.height, carrier.has_value());
    const auto worst = std::ranges::max_element(footwork.contacts, {}, &FootContact::slide);
    if (worst == footwork.contacts.end() || worst->slide <= subject.thresholds.footSlide * subject.height) return {};
    const std::string bone = subject.skeleton.label(worst->node);
    return {{.id = "foot-slide",
             .severity = Severity::info,
             .message = fmt::format(
                 "In '{}', '{}' slides {:.3g} m against {} while it is planted, from {:.2f} to {:.2f} s.", clip.label(),
                 bone, worst->slide, carrier ? "the ground" : "the feet's steady pace", worst->start, worst->end),
             .fix = carrier ? "Pin the foot while it is down, or match the root motion to the stride."
                            : "Move the planted foot back at an even speed.",
             .bone = bone,
             .time = worst->start}};
}

} // namespace rigscope::checks
