#pragma once

#include "engine/anim/clip_set.h"
#include "resources/sample/rig.h"

namespace rigscope::sample {

[[nodiscard]] ClipSet everydayClips(const Rig& rig);

/// Clips in which it shows at once if left and right change places.
[[nodiscard]] ClipSet oneSidedClips(const Rig& rig);

} // namespace rigscope::sample
