#pragma once

#include "engine/anim/curve.h"
#include "engine/io/importer/fbx/take.h"

#include <functional>

namespace rigscope::fbx {

/// Writes the value at a time.
using Sampler = std::function<void(double time, std::span<float> value)>;

/// Linear keys that follow `sample` through the take: at `keys`, and at as many of the frames between them as it takes.
[[nodiscard]] Curve bakeNumbers(const Take& take, const KeyTimes& keys, int width, const Sampler& sample);
[[nodiscard]] Curve bakeVectors(const Take& take, const KeyTimes& keys,
                                const std::function<glm::dvec3(double)>& sample);
[[nodiscard]] Curve bakeRotations(const Take& take, const KeyTimes& keys,
                                  const std::function<glm::dquat(double)>& sample);

} // namespace rigscope::fbx
