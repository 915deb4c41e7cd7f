#pragma once

#include "engine/anim/sampling_plan.h"

/// The SIMD part of exact poses: each lane of a vector is another joint. Private to engine/anim.
namespace rigscope::kernel {

/// Overwrites what the block animates. `transforms` starts at its first node.
void sampleBlock(const SamplingPlan::Block& block, double time, Transform* transforms);

/// As mix() does for each. `out` may be `from` or `to`.
void mixTransforms(std::span<const Transform> from, const Transform* to, float weight, Transform* out);

/// Each parent comes before its children.
void multiplyDown(std::span<const int> parents, const Transform* local, glm::mat4* model);

void multiplyByInverseBinds(const Skin& skin, const glm::mat4* model, glm::mat4* palette);

} // namespace rigscope::kernel
