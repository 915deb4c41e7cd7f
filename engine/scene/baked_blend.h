#pragma once

#include "engine/scene/blend_preview.h"

namespace rigscope {

/// One round of the blend as a clip, with linear keys on every frame for whatever leaves the rest pose.
/// Fails if the blend is incomplete or has no length.
[[nodiscard]] Result<Clip> bakeBlend(const Skeleton& skeleton, const BlendPreview& blend, float framesPerSecond);

} // namespace rigscope
