#pragma once

#include "engine/anim/clip.h"
#include "engine/anim/local_pose.h"

#include <optional>

namespace rigscope {

/// Sizes `out` for the skeleton and fills it with the rest pose. Allocates only if `out` was too small.
void sampleRest(const Skeleton& skeleton, LocalPose& out);

/// Samples every node. What the clip does not animate is at rest, and a null clip gives the rest pose.
/// Returns false, with the rest pose, for a clip that belongs to another skeleton.
bool sampleClip(const Skeleton& skeleton, const Clip* clip, double time, LocalPose& out);

/// One bone's local transform. Empty for an unknown bone, or a clip of another skeleton.
[[nodiscard]] std::optional<Transform> sampleBone(const Skeleton& skeleton, const Clip* clip, double time, int node);
[[nodiscard]] std::optional<Transform> sampleBone(const Skeleton& skeleton, const Clip* clip, double time,
                                                  std::string_view name);

} // namespace rigscope
