#pragma once

#include "engine/anim/local_pose.h"

namespace rigscope {

/// Mixes two poses of one skeleton: weight 0 gives `from` and 1 gives `to`. `out` may be either of them.
/// Returns false, and leaves `out` alone, if the poses differ in size.
bool blendPoses(const LocalPose& from, const LocalPose& to, float weight, LocalPose& out);

} // namespace rigscope
