#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include <span>

namespace rigscope {

inline constexpr glm::quat unrotated{1, 0, 0, 0};

/// Scale, then rotation, then translation.
struct Transform {
    glm::vec3 translation{0};
    glm::quat rotation{1, 0, 0, 0};
    glm::vec3 scale{1};

    bool operator==(const Transform&) const = default;
};

[[nodiscard]] glm::mat4 toMatrix(const Transform& transform);

/// The inverse of toMatrix. A mirror becomes a negative x scale; shear is lost.
[[nodiscard]] Transform decompose(const glm::mat4& matrix);

/// Whether `parts`, which decompose() made of the matrix, leave a shear of it out.
[[nodiscard]] bool losesShear(const glm::mat4& matrix, const Transform& parts);

/// Constant angular speed along the shorter arc. The inputs need not have unit length; the result has.
[[nodiscard]] glm::quat slerpShortest(glm::quat from, glm::quat to, float weight);

/// Weight 0 gives `from` and 1 gives `to`.
[[nodiscard]] Transform mix(const Transform& from, const Transform& to, float weight);

/// The turn from one rotation to the other, from 0 to 180.
[[nodiscard]] float degreesBetween(const glm::quat& a, const glm::quat& b);

/// Turns about x, then y, then z, as Blender's and Maya's "XYZ".
[[nodiscard]] glm::vec3 toEulerDegrees(const glm::quat& rotation);
[[nodiscard]] glm::quat fromEulerDegrees(const glm::vec3& degrees);

[[nodiscard]] inline glm::vec3 originOf(const glm::mat4& matrix) {
    return matrix[3];
}

[[nodiscard]] inline glm::vec3 transformPoint(const glm::mat4& matrix, const glm::vec3& point) {
    return matrix * glm::vec4(point, 1);
}

[[nodiscard]] inline glm::vec3 nearestOnSegment(const glm::vec3& from, const glm::vec3& to, const glm::vec3& point) {
    const glm::vec3 axis = to - from;
    return from + axis * glm::clamp(glm::dot(point - from, axis) / glm::max(glm::dot(axis, axis), 1e-20F), 0.F, 1.F);
}

[[nodiscard]] bool isFinite(std::span<const float> numbers);
[[nodiscard]] bool isFinite(const glm::mat4& matrix);
[[nodiscard]] bool isFinite(const Transform& transform);

} // namespace rigscope
