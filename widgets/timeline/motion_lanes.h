#pragma once

#include "widgets/document/editor.h"
#include "widgets/timeline/lane.h"

namespace rigscope {

/// The clip's events, which can be dragged, its notes, and its foot contacts if they are asked for.
[[nodiscard]] Lanes markLanes(Editor& editor);

/// A transition's two bars, which can be dragged; for other blends, a bar for each clip.
[[nodiscard]] Lanes blendLanes(Editor& editor);

} // namespace rigscope
