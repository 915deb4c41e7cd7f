#pragma once

#include "engine/scene/scene.h"

namespace rigscope {

/// The scene's workspace without the edits that its character reports as skipped.
[[nodiscard]] Workspace withoutSkippedEdits(const Scene& scene);

/// Fails, with the reason, if `after` has an edit, a subclip or a retargeting that cannot be made and `before` has not.
[[nodiscard]] Result<> checkNoNewFault(const Character& before, const Character& after);

} // namespace rigscope
