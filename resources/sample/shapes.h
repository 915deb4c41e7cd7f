#pragma once

#include "engine/model/mesh.h"

#include <vector>

namespace rigscope::sample {

/// An ellipse around the y axis.
struct Ring {
    float y;
    float radiusX;
    float radiusZ;
    float shiftZ = 0;
};

/// A smooth closed surface through the rings, which go upwards.
[[nodiscard]] Primitive loft(const std::vector<Ring>& rings);
[[nodiscard]] Primitive ellipsoid(const glm::vec3& center, const glm::vec3& radii);

/// A mirror keeps the faces turned outwards.
[[nodiscard]] Primitive transformed(Primitive shape, const glm::mat4& matrix);
void append(Primitive& whole, const Primitive& part);

} // namespace rigscope::sample
