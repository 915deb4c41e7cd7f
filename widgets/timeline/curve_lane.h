#pragma once

#include "widgets/document/editor.h"
#include "widgets/timeline/lane.h"

namespace rigscope {

/// One property of the selected node as a graph: its keys, and the shape that playback gives between them.
[[nodiscard]] Lane curveLane(const Editor& editor);

/// The numbers that the graph shows at one time. Euler angles continue from `before` without jumping a turn.
[[nodiscard]] std::vector<float> curveValues(const Curve& curve, CurveKind kind, double time,
                                             std::span<const float> before = {});

} // namespace rigscope
