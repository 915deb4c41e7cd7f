#include "engine/model/hierarchy.h"
#include "engine/rig/ik.h"

#include <cassert>

namespace rigscope {
namespace ik {
namespace {

bool isPoseOf(const Skeleton& skeleton, const Pose& pose) {
    return std::ssize(pose.model) == skeleton.size() && std::ssize(pose.local.transforms) == skeleton.size();
}

bool isBelow(const Skeleton& skeleton, int node, int ancestor) {
    return skeleton.contains(node) && node != ancestor && carries(skeleton, ancestor, node);
}

/// From the model's space to the one that the node's local rotation acts in. Whatever scale or mirror lies above,
/// rotations are rigid there.
std::optional<glm::mat4> toParentSpace(const Skeleton& skeleton, const Pose& pose, int node) {
    if (!skeleton.contains(node) || !isPoseOf(skeleton, pose)) return {};
    const int parent = skeleton.node(node).parent;
    const glm::mat4 inverse = parent == noNode ? glm::mat4(1) : glm::inverse(pose.model[parent]);
    return isFinite(inverse) ? std::optional(inverse) : std::nullopt;
}

/// The same rotation in other axes. A mirror reverses its sense.
glm::quat inAxes(const glm::mat3& toAxes, const glm::quat& rotation) {
    const glm::vec3 axis(rotation.x, rotation.y, rotation.z);
    const glm::vec3 mapped = toAxes * axis * (glm::determinant(toAxes) < 0 ? -1.F : 1.F);
    const float length = glm::length(mapped);
    return {rotation.w, length > 0 ? mapped * (glm::length(axis) / length) : glm::vec3(0)};
}

void rotateLocally(Pose& pose, int node, const glm::quat& change) {
    glm::quat& rotation = pose.local.transforms[node].rotation;
    rotation = glm::normalize(change * rotation);
}

} // namespace
} // namespace ik

bool reachWithLimb(const Skeleton& skeleton, const Limb& limb, const TwoBoneGoal& goal, Pose& pose) {
    if (!ik::isBelow(skeleton, limb.end, limb.middle) || !ik::isBelow(skeleton, limb.middle, limb.start)) return false;
    const std::optional<glm::mat4> space = ik::toParentSpace(skeleton, pose, limb.start);
    if (!space || !ik::toParentSpace(skeleton, pose, limb.middle)) return false;
    const auto at = [&](int node) { return transformPoint(*space, originOf(pose.model[node])); };
    TwoBoneGoal local = goal;
    local.target = transformPoint(*space, goal.target);
    local.bendHint = glm::mat3(*space) * goal.bendHint;
    if (goal.pole) local.pole = transformPoint(*space, *goal.pole);

    // Under an upper bone that is scaled unevenly, the lower one changes length as it bends. Further passes make up.
    constexpr int mostPasses = 8;
    for (int pass = 0; pass < mostPasses; ++pass) {
        const TwoBoneSolution solution = solveTwoBone(at(limb.start), at(limb.middle), at(limb.end), local);
        const glm::mat3 toMiddle = glm::inverse(glm::mat3(*space * pose.model[skeleton.node(limb.middle).parent]));
        const glm::quat bend = glm::conjugate(solution.upper) * solution.lower;
        const glm::vec3 lower = at(limb.end) - at(limb.middle);
        const glm::quat roughly = ik::inAxes(toMiddle, bend);
        ik::rotateLocally(pose, limb.middle,
                          rotationBetween(roughly * (toMiddle * lower), toMiddle * (bend * lower)) * roughly);
        ik::rotateLocally(pose, limb.start, solution.upper);
        finishPose(skeleton, pose);
        if (pass == 0) local = {.target = solution.end};
        if (glm::distance(at(limb.end), local.target) <= 1e-4F * glm::length(lower)) break;
    }
    return true;
}

bool aimNode(const Skeleton& skeleton, int node, const Sight& sight, const AimGoal& goal, Pose& pose) {
    const std::optional<glm::mat4> space = ik::toParentSpace(skeleton, pose, node);
    if (!space) return false;
    const Transform& transform = pose.local.transforms[node];
    const glm::mat3 axes(toMatrix(transform));
    AimGoal local = goal;
    local.target = transformPoint(*space, goal.target);
    local.up = glm::mat3(*space) * goal.up;
    ik::rotateLocally(pose, node, solveAim(transform.translation, {axes * sight.forward, axes * sight.offset}, local));
    finishPose(skeleton, pose);
    return true;
}

bool orientNode(const Skeleton& skeleton, int node, const glm::quat& orientation, float weight, Pose& pose) {
    assert(weight >= 0 && weight <= 1);
    const std::optional<glm::mat4> space = ik::toParentSpace(skeleton, pose, node);
    if (!space) return false;
    const glm::quat present = decompose(pose.model[node]).rotation;
    const glm::quat change = slerpShortest(present, orientation, weight) * glm::conjugate(present);
    ik::rotateLocally(pose, node, ik::inAxes(glm::mat3(*space), change));
    finishPose(skeleton, pose);
    return true;
}

} // namespace rigscope
