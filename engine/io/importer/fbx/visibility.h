#pragma once

#include "engine/io/importer/fbx/transforms.h"

namespace rigscope::fbx {

/// Whether the node shows during the take, as a stepped scale of 0 or 1. A hidden parent hides it too, unless it is set
/// not to inherit that or `inherits` is off. A take with no stack gives one key, for the rest pose.
[[nodiscard]] Curve bakeVisibility(std::span<const SceneNode> nodes, int node, const Take& take, bool inherits);

} // namespace rigscope::fbx
