#pragma once

#include "engine/anim/clip.h"
#include "engine/io/gltf/accessors.h"

/// Between the entries of an animation's "samplers" and curves.
namespace rigscope::gltf {

[[nodiscard]] const char* nameOf(Interpolation interpolation);

/// How many morph weights each of its keys holds.
[[nodiscard]] int weightsPerKey(const Accessors& accessors, const Json& sampler);
/// Not validated.
[[nodiscard]] Curve readCurve(Accessors& accessors, const Json& sampler, Property property);
/// Adds the keys as they are, in accessors of their own.
[[nodiscard]] Json writeSampler(Document& document, const Curve& curve, Property property);

} // namespace rigscope::gltf
