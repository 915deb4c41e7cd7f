#pragma once

#include "engine/anim/transform.h"

#include <algorithm>
#include <cassert>
#include <vector>

/// Retargeting works in body axes: a character stands along y and faces z, with its left hand towards x.
namespace rigscope::retargeting {

constexpr glm::vec3 leftward{1, 0, 0};
constexpr glm::vec3 upward{0, 1, 0};
constexpr glm::vec3 forward{0, 0, 1};

/// `fallback` for a vector that has no length.
[[nodiscard]] glm::vec3 unitOr(const glm::vec3& vector, const glm::vec3& fallback);

/// Here and below, an axis has unit length.
[[nodiscard]] inline glm::vec3 flattened(const glm::vec3& vector, const glm::vec3& axis = upward) {
    return vector - axis * glm::dot(vector, axis);
}

[[nodiscard]] float degreesApart(const glm::vec3& a, const glm::vec3& b);

/// From -180 to 180, as seen along the axis.
[[nodiscard]] float degreesAbout(const glm::vec3& axis, const glm::vec3& from, const glm::vec3& to);

/// The part of a rotation that is about the axis, from -180 to 180.
[[nodiscard]] float twistDegrees(const glm::quat& rotation, const glm::vec3& axis);

[[nodiscard]] inline glm::quat about(const glm::vec3& axis, float degrees) {
    return glm::angleAxis(glm::radians(degrees), axis);
}

/// The rotation that takes y to `up`, and x as near to `left` as that allows.
[[nodiscard]] glm::quat axesFrom(const glm::vec3& up, const glm::vec3& left);

/// Whichever of the six axis directions is nearest.
[[nodiscard]] glm::vec3 nearestAxis(const glm::vec3& direction);

/// The value that `share` of the others are below. There must be one.
[[nodiscard]] float percentile(std::vector<float> values, float share);

/// A bell-shaped mean over `radius` values to either side. The window narrows at the ends, which stay as they are.
template <typename T>
[[nodiscard]] std::vector<T> blurred(const std::vector<T>& values, int radius) {
    assert(radius >= 0);
    const int count = static_cast<int>(values.size());
    std::vector<T> means(values.size());
    for (int i = 0; i < count; ++i) {
        const int reach = std::min({radius, i, count - 1 - i});
        T sum = values[i] * 0.F;
        for (int j = -reach; j <= reach; ++j) sum += values[i + j] * static_cast<float>(reach + 1 - std::abs(j));
        means[i] = sum / static_cast<float>((reach + 1) * (reach + 1));
    }
    return means;
}

/// Each value replaced by the one within `radius` that comes first in that order, such as the least.
template <typename Order>
[[nodiscard]] std::vector<float> widened(const std::vector<float>& values, int radius, Order order) {
    const int count = static_cast<int>(values.size());
    std::vector<float> extremes(values.size());
    for (int i = 0; i < count; ++i)
        extremes[i] = *std::min_element(values.begin() + std::max(i - radius, 0),
                                        values.begin() + std::min(i + radius + 1, count), order);
    return extremes;
}

} // namespace rigscope::retargeting
