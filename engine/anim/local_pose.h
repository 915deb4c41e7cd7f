#pragma once

#include "engine/anim/transform.h"

#include <vector>

namespace rigscope {

/// What a clip gives at one time, and what blending works on.
struct LocalPose {
    std::vector<Transform> transforms = {}; ///< For each node, relative to its parent.
    std::vector<float> morphWeights = {};   ///< See Skeleton::morphOffset.

    bool operator==(const LocalPose&) const = default;
};

} // namespace rigscope
