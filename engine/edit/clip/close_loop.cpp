#include "engine/edit/channels.h"
#include "engine/edit/clip_edits.h"
#include "engine/inspect/motion.h"
#include "engine/model/hierarchy.h"

#include <algorithm>

namespace rigscope {
namespace {

using Numbers = std::vector<float>;

glm::vec3 rotationVectorOf(glm::quat rotation) {
    if (rotation.w < 0) rotation = -rotation;
    const glm::vec3 axis(rotation.x, rotation.y, rotation.z);
    const float sine = glm::length(axis);
    return sine > 0 ? axis * (2 * std::atan2(sine, rotation.w) / sine) : axis;
}

float lengthOf(const Numbers& numbers) {
    float squares = 0;
    for (const float number : numbers) squares += number * number;
    return std::sqrt(squares);
}

Numbers minus(Numbers a, const Numbers& b) {
    std::ranges::transform(a, b, a.begin(), std::minus());
    return a;
}

/// A curve with a key on every frame, whose keys can be told apart and nudged alike, be they rotations or not.
struct LoopedCurve {
    [[nodiscard]] Numbers change(int from, int to) const {
        if (!isRotation)
            return minus({curve.value(to).begin(), curve.value(to).end()},
                         {curve.value(from).begin(), curve.value(from).end()});
        const glm::vec3 vector = rotationVectorOf(glm::conjugate(curve.rotation(from)) * curve.rotation(to));
        return {vector.x, vector.y, vector.z};
    }

    void nudge(int key, const Numbers& by, float share) {
        const std::span<float> value = std::span(curve.values).subspan(std::size_t{1} * key * curve.width, curve.width);
        if (!isRotation) {
            for (int i = 0; i < curve.width; ++i) value[i] += share * by[i];
        } else if (const float angle = lengthOf(by); angle > 0) {
            edits::storeRotation(value,
                                 glm::normalize(curve.rotation(key) *
                                                glm::angleAxis(share * angle, glm::vec3(by[0], by[1], by[2]) / angle)));
        }
    }

    void matchPoses(const Numbers& gap, int steps) {
        for (int step = 1; step <= steps; ++step)
            nudge(last - steps + step, gap, glm::smoothstep(0.F, static_cast<float>(steps), static_cast<float>(step)));
    }

    /// Both sides give way by half, in a bump that is gone `steps` from the seam.
    void matchSpeeds(int steps) {
        const Numbers kink = minus(change(0, 1), change(last - 1, last));
        const float usual = std::max(lengthOf(minus(change(1, 2), change(0, 1))),
                                     lengthOf(minus(change(last - 1, last), change(last - 2, last - 1))));
        if (lengthOf(kink) <= 1.1F * usual + 1e-7F) return;
        const auto bump = [&](int step) { return static_cast<float>(step * (steps - step) * (steps - step)); };
        for (int step = 1; step < steps; ++step)
            for (const int key : {step, last - step}) nudge(key, kink, -bump(step) / bump(1) / 2);
    }

    Curve curve;
    bool isRotation;
    int last = curve.keyCount() - 1;
};

/// What each node's translation should gain in one loop: the root motion, for the nodes that carry it.
std::vector<glm::vec3> gainsPerLoop(const Model& model, const Clip& clip) {
    const Skeleton& skeleton = model.skeleton;
    std::vector<glm::vec3> gains(skeleton.size(), glm::vec3(0));
    const std::optional<int> carrier = detectTravelBone(skeleton, clip, 0.05F * restHeight(model));
    if (!carrier) return gains;
    Pose start;
    Pose end;
    evaluatePose(skeleton, &clip, 0, start);
    evaluatePose(skeleton, &clip, clip.duration(), end);
    const glm::vec3 travel = travelAt(skeleton, clip, *carrier, clip.duration());
    // Feet under IK controls go along beside the hips, not below them.
    std::vector<bool> travels(skeleton.size());
    for (int node = 0; node < skeleton.size(); ++node)
        travels[node] =
            node == *carrier ||
            (!carries(skeleton, node, *carrier) && clip.curveOf(node, Property::translation) &&
             glm::distance(originOf(end.model[node]) - originOf(start.model[node]), travel) < glm::length(travel) / 2);
    for (const int node : topmostOf(skeleton, travels)) {
        const int parent = skeleton.node(node).parent;
        const glm::mat3 axes = parent == noNode ? glm::mat3(1) : glm::mat3(start.model[parent]);
        if (glm::determinant(axes) != 0) gains[node] = glm::inverse(axes) * travel;
    }
    return gains;
}

} // namespace

Result<Clip> applyEdit(const CloseLoop& edit, const Model& model, const Clip& clip) {
    constexpr float speedBlend = 0.2F;
    if (!(edit.blend > 0)) return fail("the time to blend over must be above 0");
    if (clip.duration() <= 0) return clip;
    std::vector<float> times = edits::frameTimes(clip);
    if (times.size() < 9) times = edits::evenTimes(clip.duration(), 8 / clip.duration());
    const int last = static_cast<int>(times.size()) - 1;
    const auto stepsIn = [&](float seconds, int most) {
        return static_cast<int>(std::clamp<double>(std::round(seconds / times[1]), 2, most));
    };
    const std::vector<glm::vec3> gains = gainsPerLoop(model, clip);
    const auto close = [&](const Channel& channel) -> std::optional<Curve> {
        if (!varies(*channel.curve)) return {};
        LoopedCurve loop{edits::sampledAt(channel, times), channel.property == Property::rotation};
        const Curve sampled = loop.curve;
        Numbers gap = loop.change(last, 0);
        for (int axis = 0; axis < 3 && channel.property == Property::translation; ++axis)
            gap[axis] += gains[channel.node][axis];
        const bool isStepped = channel.curve->interpolation == Interpolation::step;
        if (lengthOf(gap) > 1e-6F) loop.matchPoses(gap, isStepped ? 1 : stepsIn(edit.blend, last));
        if (!isStepped) loop.matchSpeeds(stepsIn(speedBlend, last / 2));
        if (loop.curve == sampled) return {};
        if (isStepped) loop.curve.interpolation = Interpolation::step;
        return loop.curve;
    };
    return edits::withCurves(model.skeleton, clip, close).map([](const Clip& closed) {
        return closed.withWrap(Wrap::loop);
    });
}

} // namespace rigscope
