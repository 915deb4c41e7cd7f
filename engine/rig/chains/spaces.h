#pragma once

#include "engine/anim/pose.h"

#include <array>

namespace rigscope::chains {

/// The 24 rotations that take axes to axes, which is how files' conventions differ. The first is none.
[[nodiscard]] const std::array<glm::quat, 24>& axisRotations();

/// Whether it is one of those other than the first. A pose is hardly ever so exact.
[[nodiscard]] bool swapsAxes(const glm::quat& rotation);

/// The model matrix of the node's parent; the identity for a root.
[[nodiscard]] glm::mat4 parentMatrix(const Skeleton& skeleton, std::span<const glm::mat4> model, int node);

/// The factor of an even scale that changes volumes as much.
[[nodiscard]] float meanScale(const glm::vec3& scale);

/// The rotation of a local matrix whose scale has the signs of `scale`.
[[nodiscard]] glm::quat rotationWithin(const glm::mat4& local, const glm::vec3& scale);

} // namespace rigscope::chains
