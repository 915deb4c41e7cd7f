#include "engine/anim/transform.h"

#include <algorithm>
#include <cmath>

namespace rigscope {
namespace {

/// An axis scaled to nothing has no direction; any that completes the frame gives the same matrix.
void completeAxes(glm::mat3& axes, const glm::vec3& lengths) {
    int longest = 0;
    for (int i = 1; i < 3; ++i)
        if (lengths[i] > lengths[longest]) longest = i;
    if (lengths[longest] == 0) {
        axes = glm::mat3(1);
        return;
    }
    const int next = (longest + 1) % 3;
    const int last = (longest + 2) % 3;
    if (lengths[next] == 0) {
        const glm::vec3 askew = std::abs(axes[longest].x) < 0.9F ? glm::vec3(1, 0, 0) : glm::vec3(0, 1, 0);
        axes[next] = glm::normalize(glm::cross(lengths[last] == 0 ? askew : axes[last], axes[longest]));
    }
    if (lengths[last] == 0) axes[last] = glm::cross(axes[longest], axes[next]);
}

} // namespace

glm::mat4 toMatrix(const Transform& transform) {
    const glm::mat3 axes = glm::mat3_cast(transform.rotation);
    return {glm::vec4(axes[0] * transform.scale.x, 0), glm::vec4(axes[1] * transform.scale.y, 0),
            glm::vec4(axes[2] * transform.scale.z, 0), glm::vec4(transform.translation, 1)};
}

Transform decompose(const glm::mat4& matrix) {
    Transform transform{.translation = originOf(matrix)};
    glm::mat3 axes(matrix);
    for (int i = 0; i < 3; ++i) {
        transform.scale[i] = static_cast<float>(glm::length(glm::dvec3(axes[i])));
        if (transform.scale[i] > 0) axes[i] /= transform.scale[i];
    }
    completeAxes(axes, transform.scale);
    if (glm::determinant(axes) < 0) {
        axes[0] = -axes[0];
        transform.scale.x = -transform.scale.x;
    }
    transform.rotation = glm::normalize(glm::quat_cast(axes));
    return transform;
}

bool losesShear(const glm::mat4& matrix, const Transform& parts) {
    const glm::mat4 lost = toMatrix(parts) - matrix;
    return glm::length(lost[0]) + glm::length(lost[1]) + glm::length(lost[2]) > 1e-3F * glm::length(parts.scale);
}

glm::quat slerpShortest(glm::quat from, glm::quat to, float weight) {
    return glm::normalize(glm::slerp(glm::normalize(from), glm::normalize(to), weight));
}

Transform mix(const Transform& from, const Transform& to, float weight) {
    if (weight == 0) return from;
    if (weight == 1) return to;
    return {glm::mix(from.translation, to.translation, weight), slerpShortest(from.rotation, to.rotation, weight),
            glm::mix(from.scale, to.scale, weight)};
}

float degreesBetween(const glm::quat& a, const glm::quat& b) {
    // The arc cosine of a dot product cannot resolve small angles in floats.
    const glm::quat turn = glm::conjugate(a) * b;
    return glm::degrees(2 * std::atan2(glm::length(glm::vec3(turn.x, turn.y, turn.z)), std::abs(turn.w)));
}

glm::vec3 toEulerDegrees(const glm::quat& rotation) {
    const glm::dmat3 m = glm::mat3_cast(glm::normalize(glm::dquat(rotation)));
    const double cosY = std::hypot(m[0][0], m[0][1]);
    const double y = std::atan2(-m[0][2], cosY);
    // At a quarter turn about y the other two axes coincide, and x takes the whole turn.
    const glm::dvec3 radians = cosY > 1e-5 ? glm::dvec3(std::atan2(m[1][2], m[2][2]), y, std::atan2(m[0][1], m[0][0]))
                                           : glm::dvec3(std::atan2(-m[2][1], m[1][1]), y, 0);
    // Two triples give each rotation. The smaller is the one that a person would have typed.
    const glm::dvec3 first = glm::degrees(radians);
    const auto halfTurnFrom = [](double degrees) { return std::remainder(degrees + 180, 360); };
    const glm::dvec3 second(halfTurnFrom(first.x), halfTurnFrom(-first.y), halfTurnFrom(first.z));
    const auto total = [](const glm::dvec3& angles) { return glm::dot(glm::abs(angles), glm::dvec3(1)); };
    return total(second) < total(first) - 1 ? second : first;
}

glm::quat fromEulerDegrees(const glm::vec3& degrees) {
    return glm::dquat(glm::radians(glm::dvec3(degrees)));
}

bool isFinite(std::span<const float> numbers) {
    return std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); });
}

bool isFinite(const glm::mat4& matrix) {
    return isFinite(std::span(&matrix[0][0], 16));
}

bool isFinite(const Transform& transform) {
    return isFinite(toMatrix(transform));
}

} // namespace rigscope
