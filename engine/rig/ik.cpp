#include "engine/rig/ik.h"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace rigscope {
namespace ik {
namespace {

glm::vec3 unitOrZero(const glm::vec3& vector) {
    const double length = glm::length(glm::dvec3(vector));
    return length > 0 ? glm::vec3(glm::dvec3(vector) / length) : glm::vec3(0);
}

/// The part of `vector` at right angles to a unit axis; zero if that is only rounding error.
glm::vec3 across(const glm::vec3& vector, const glm::vec3& axis) {
    const glm::vec3 part = vector - axis * glm::dot(vector, axis);
    return glm::length(part) > 1e-4F * glm::length(vector) ? part : glm::vec3(0);
}

glm::vec3 anyAcross(const glm::vec3& axis) {
    return unitOrZero(across(std::abs(axis.z) < 0.9F ? glm::vec3(0, 0, 1) : glm::vec3(0, 1, 0), axis));
}

float radiansAbout(const glm::vec3& axis, const glm::vec3& from, const glm::vec3& to) {
    const glm::vec3 a = unitOrZero(across(from, axis));
    const glm::vec3 b = unitOrZero(across(to, axis));
    if (a == glm::vec3(0) || b == glm::vec3(0)) return 0;
    return std::atan2(glm::dot(glm::cross(a, b), axis), glm::dot(a, b));
}

/// Past `easeFrom` the distance nears `reach` without a kink, and never gets there.
float softened(float distance, float easeFrom, float reach) {
    if (distance <= easeFrom || easeFrom >= reach) return std::min(distance, reach);
    return reach - (reach - easeFrom) * std::exp((easeFrom - distance) / (reach - easeFrom));
}

/// The way in which the middle joint leaves the limb's axis, when it must get `height` away from it.
glm::vec3 bendDirection(const glm::vec3& upper, const glm::vec3& axis, float height, const glm::vec3& hint) {
    const glm::vec3 offset = across(upper, axis);
    const float present = glm::length(offset);
    const float straightness = 1 - glm::smoothstep(0.05F, 0.2F, present / glm::length(upper));
    return unitOrZero(offset + unitOrZero(across(hint, axis)) * straightness * std::max(0.F, height - present));
}

} // namespace
} // namespace ik

glm::quat rotationBetween(const glm::vec3& from, const glm::vec3& to) {
    const glm::vec3 a = ik::unitOrZero(from);
    const glm::vec3 b = ik::unitOrZero(to);
    if (a == glm::vec3(0) || b == glm::vec3(0)) return unrotated;
    const glm::dvec3 axis = glm::cross(glm::dvec3(a), glm::dvec3(b));
    const double sine = glm::length(axis);
    const double cosine = glm::dot(a, b);
    if (sine < 1e-7) return cosine > 0 ? unrotated : glm::quat(0, ik::anyAcross(a));
    return glm::angleAxis(std::atan2(sine, cosine), axis / sine);
}

TwoBoneSolution solveTwoBone(const glm::vec3& start, const glm::vec3& middle, const glm::vec3& end,
                             const TwoBoneGoal& goal) {
    assert(goal.weight >= 0 && goal.weight <= 1 && goal.softness >= 0 && goal.softness <= 1);
    const glm::vec3 upper = middle - start;
    const glm::vec3 lower = end - middle;
    const glm::vec3 wanted = glm::mix(end, goal.target, goal.weight) - start;
    const float a = glm::length(upper);
    const float b = glm::length(lower);
    if (goal.weight == 0) return {.middle = middle, .end = end};
    if (std::min(a, b) <= 1e-5F * (a + b)) {
        const glm::quat swing = rotationBetween(end - start, wanted);
        return {swing, swing, start + swing * upper, start + swing * (end - start)};
    }

    const float present = glm::distance(start, end);
    const glm::vec3 axis = present > 1e-5F * a ? (end - start) / present : ik::anyAcross(upper / a);
    const float distance =
        std::max({ik::softened(glm::length(wanted), std::max(present, (a + b) * (1 - goal.softness)), a + b),
                  std::abs(a - b), 1e-5F * a});
    const glm::quat swing = rotationBetween(axis, wanted);
    const glm::vec3 toPole = glm::conjugate(swing) * (goal.pole.value_or(start) - start);

    // First it bends along its present axis, which keeps the middle joint a hinge.
    const float along = std::clamp((distance + (a - b) * (a + b) / distance) / 2, -a, a);
    const float height = std::sqrt((a - along) * (a + along));
    glm::vec3 front = ik::bendDirection(upper, axis, height, goal.bendHint);
    for (const glm::vec3& fallback : {goal.bendHint, toPole, ik::anyAcross(axis)})
        if (front == glm::vec3(0)) front = ik::unitOrZero(ik::across(fallback, axis));
    const glm::vec3 bentUpper = axis * along + front * height;

    const glm::quat placement = swing * glm::angleAxis(goal.weight * ik::radiansAbout(axis, front, toPole), axis);
    TwoBoneSolution solution{placement * rotationBetween(upper, bentUpper),
                             placement * rotationBetween(lower, axis * distance - bentUpper)};
    solution.middle = start + solution.upper * upper;
    solution.end = solution.middle + solution.lower * lower;
    return solution;
}

glm::quat solveAim(const glm::vec3& joint, const Sight& sight, const AimGoal& goal) {
    assert(goal.weight >= 0 && goal.weight <= 1 && goal.maxDegrees >= 0);
    const glm::vec3 forward = ik::unitOrZero(sight.forward);
    const glm::vec3 wanted = goal.target - joint;
    if (forward == glm::vec3(0) || wanted == glm::vec3(0)) return unrotated;

    // The point of the line that is as far from the joint as the target is must land on the target.
    const glm::vec3 aside = ik::across(sight.offset, forward);
    const glm::vec3 seen =
        aside + forward * std::sqrt(std::max(0.F, glm::dot(wanted, wanted) - glm::dot(aside, aside)));
    const glm::vec3 up = ik::unitOrZero(goal.up);
    const glm::quat yaw = glm::angleAxis(ik::radiansAbout(up, seen, wanted), up);
    const glm::quat whole = rotationBetween(yaw * seen, wanted) * yaw;
    const float degrees = degreesBetween(unrotated, whole);
    return slerpShortest(unrotated, whole, goal.weight * (degrees > goal.maxDegrees ? goal.maxDegrees / degrees : 1));
}

} // namespace rigscope
