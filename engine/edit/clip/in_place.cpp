#include "engine/edit/in_place.h"

#include "engine/anim/clip_timing.h"
#include "engine/anim/root_motion.h"
#include "engine/edit/body.h"
#include "engine/edit/channels.h"
#include "engine/inspect/motion.h"

#include <algorithm>
#include <cassert>

namespace rigscope {
namespace {

// As shares of the skeleton's height.
constexpr float widestSway = 0.08F; ///< A body that strays further from a straight line is following a curve.
constexpr float roundTrip = 0.5F;   ///< One that gets this far has root motion, even if it comes back.
constexpr float nearFloor = 0.1F;

constexpr glm::vec3 alongGround(1, 0, 1);

/// A bone's way along the ground from where it starts, in the model's space, at even steps.
struct GroundPath {
    GroundPath(const Skeleton& skeleton, const Clip& clip, int bone) : duration(clip.duration()) {
        const int steps = static_cast<int>(std::clamp(std::round(duration * detectFrameRate(clip)), 1.0, 1e6));
        for (int step = 0; step <= steps; ++step)
            points.push_back(travelAt(skeleton, clip, bone, duration * step / steps));
    }

    [[nodiscard]] glm::vec3 straightAt(double time) const {
        return points.back() * static_cast<float>(time / duration);
    }
    [[nodiscard]] double timeOf(std::size_t step) const {
        return duration * static_cast<double>(step) / static_cast<double>(points.size() - 1);
    }

    double duration;
    std::vector<glm::vec3> points;
};

float furthestApart(std::span<const glm::vec3> a, std::span<const glm::vec3> b) {
    float furthest = 0;
    for (std::size_t i = 0; i < a.size(); ++i) furthest = std::max(furthest, glm::distance(a[i], b[i]));
    return furthest;
}

/// The smoothest line that the body only sways around. Empty if that is the straight one at a steady speed, as it is
/// for a walk cycle, which then still loops without a kink.
std::vector<glm::vec3> curvedCourse(const GroundPath& path, float height) {
    std::vector<glm::vec3> course(path.points.size());
    for (std::size_t step = 0; step < course.size(); ++step) course[step] = path.straightAt(path.timeOf(step));
    if (furthestApart(course, path.points) <= widestSway * height) return {};
    // At first the window is as long as a stride.
    for (auto reach = static_cast<std::ptrdiff_t>(std::min(0.5, path.duration) / path.timeOf(1));; reach /= 2) {
        course = edits::averaged(edits::averaged(path.points, reach), reach);
        if (reach == 0 || furthestApart(course, path.points) <= widestSway * height) return course;
    }
}

/// The nodes that carry most of the skeleton and have moving translation keys, from the top down.
std::vector<int> carriersOf(const Model& model, const Clip& clip) {
    const Skeleton& skeleton = model.skeleton;
    std::vector<int> carried(skeleton.size());
    int total = 0;
    for (int node = skeleton.size() - 1; node >= 0; --node) {
        const bool counts = skeleton.skins().empty() ? !clip.channelsOf(node).empty() : skeleton.isJoint(node);
        carried[node] += counts ? 1 : 0;
        (skeleton.node(node).parent == noNode ? total : carried[skeleton.node(node).parent]) += carried[node];
    }
    std::vector<int> carriers;
    for (int node = 0; node < skeleton.size(); ++node)
        if (const Curve* curve = clip.curveOf(node, Property::translation);
            2 * carried[node] > total && curve && varies(*curve))
            carriers.push_back(node);
    return carriers;
}

/// Under parents that stand still, a straight course comes off each key, and a cubic one's tangents, exactly.
Curve withoutStraightCourse(Curve curve, const glm::mat3& parentAxes, const GroundPath& path, float sway) {
    const glm::mat3 toLocal = glm::inverse(parentAxes);
    const glm::vec3 start = sampleVector(curve, 0);
    const auto subtract = [&](int slot, const glm::vec3& origin, const glm::vec3& straight) {
        float* xyz = &curve.values[std::size_t{3} * slot];
        const glm::vec3 moved = parentAxes * (glm::vec3(xyz[0], xyz[1], xyz[2]) - origin) * alongGround;
        const glm::vec3 removed = toLocal * glm::mix(moved, straight, sway);
        for (int axis = 0; axis < 3; ++axis) xyz[axis] -= removed[axis];
    };
    const bool cubic = curve.interpolation == Interpolation::cubicSpline;
    for (int key = 0; key < curve.keyCount(); ++key) {
        subtract(cubic ? 3 * key + 1 : key, start, path.straightAt(curve.times[key]));
        for (const int tangent : {3 * key, 3 * key + 2})
            if (cubic) subtract(tangent, glm::vec3(0), path.straightAt(1));
    }
    return curve;
}

Curve withoutCourse(const Skeleton& skeleton, const Clip& clip, int bone, const GroundPath& path,
                    std::span<const glm::vec3> course, float sway) {
    Curve curve;
    for (std::size_t step = 0; step < path.points.size(); ++step) {
        const double time = path.timeOf(step);
        const glm::mat3 parentAxes = sampleModelTransform(skeleton, clip, time, skeleton.node(bone).parent);
        const glm::vec3 removed =
            glm::mix(path.points[step], course.empty() ? path.straightAt(time) : course[step], sway);
        glm::vec3 local = sampleBone(skeleton, &clip, time, bone).value_or(Transform()).translation;
        if (glm::determinant(parentAxes) != 0) local -= glm::inverse(parentAxes) * removed;
        curve.times.push_back(static_cast<float>(time));
        curve.values.insert(curve.values.end(), {local.x, local.y, local.z});
    }
    return curve;
}

Result<Clip> heldInPlace(const Skeleton& skeleton, const Clip& clip, int bone, const GroundPath& path, float height,
                         float sway) {
    const std::vector<glm::vec3> course = sway > 0 ? curvedCourse(path, height) : std::vector<glm::vec3>();
    const Curve* keys = clip.curveOf(bone, Property::translation);
    const glm::mat3 parentAxes = sampleModelTransform(skeleton, clip, 0, skeleton.node(bone).parent);
    const bool spansClip = keys && keys->times.front() <= 0 && keys->times.back() >= clip.duration();
    const bool keepsKeys = keys && (spansClip || sway == 0) && course.empty() &&
                           edits::hasStillParents(skeleton, clip, bone) && glm::determinant(parentAxes) != 0;
    const auto curve =
        std::make_shared<const Curve>(keepsKeys ? withoutStraightCourse(*keys, parentAxes, path, sway)
                                                : withoutCourse(skeleton, clip, bone, path, course, sway));
    std::vector<Channel> channels(clip.channels().begin(), clip.channels().end());
    edits::setChannel(channels, {bone, Property::translation, curve});
    return clip.withChannels(skeleton, std::move(channels));
}

Result<Clip> withoutTurning(const Model& model, const Clip& clip) {
    const edits::Body body(model);
    if (body.hips == noNode) return clip;
    const std::vector<float> times = edits::frameTimes(clip);
    const glm::vec3 start = body.positionAt(clip, 0);
    std::vector<Transform> back;
    for (const float angle : body.turningAt(clip, times)) back.push_back(edits::rotationAbout(start, -angle));
    return edits::moveNodes(model.skeleton, clip, body.nodesIn(clip), times, back);
}

} // namespace

Result<Clip> applyEdit(const InPlace& edit, const Model& model, const Clip& clip) {
    const Skeleton& skeleton = model.skeleton;
    assert(clip.fits(skeleton));
    const std::optional<int> chosen = skeleton.find(edit.bone);
    if (!chosen && !edit.bone.empty()) return fail("there is no bone '{}' to take the root motion from", edit.bone);
    if (clip.duration() <= 0) return clip;

    const float height = restHeight(model);
    const std::vector<int> carriers = chosen ? std::vector{*chosen} : carriersOf(model, clip);
    Result<Clip> result = clip;
    for (const int bone : carriers) {
        const GroundPath path(skeleton, *result, bone);
        const bool isRoot = std::abs(sampleModelTransform(skeleton, clip, 0, bone)[3].y) < nearFloor * height;
        const bool roams = edit.sway > 0 && std::ranges::any_of(path.points, [&](const glm::vec3& point) {
                               return glm::length(point) > roundTrip * height;
                           });
        // A root on the floor has no sway of its own if the hips under it have theirs.
        const float sway = isRoot && bone != carriers.back() ? 0 : std::clamp(edit.sway, 0.F, 1.F);
        if (chosen || roams || glm::length(path.points.back()) > edit.leastDistance * height)
            result = heldInPlace(skeleton, *result, bone, path, height, sway);
        if (!result || !isRoot) break;
    }
    return result && edit.withTurning ? withoutTurning(model, *result) : result;
}

} // namespace rigscope
