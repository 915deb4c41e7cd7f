#pragma once

#include "engine/anim/pose.h"
#include "engine/model/mesh.h"

/// Skinning that keeps the volume of bent and twisted joints (Kavan et al., 2008). shaders/skinning.glsl does the same.
namespace rigscope {

/// A palette entry taken apart: `stretch`, and then a rigid motion.
struct DualJoint {
    explicit DualJoint(const glm::mat4& entry);

    glm::quat real;
    glm::quat dual;
    glm::mat3 stretch;
};

[[nodiscard]] bool usesDualQuaternions(const Primitive& primitive, Skinning skinning);

/// A vertex at `position`, skinned by `joints`, which are its skin's palette. Its weights must sum to more than 0.
[[nodiscard]] glm::vec3 skinWithDualQuaternions(std::span<const DualJoint> joints,
                                                std::span<const Influence> influences, const glm::vec3& position);

} // namespace rigscope
