#pragma once

#include "engine/render/draw_list.h"

namespace rigscope {

/// The item's indices with its triangles from far to near, as blending needs them. Empty where the file's order stays:
/// for MToon, whose authors arrange it, and for a primitive too large to sort in every frame.
[[nodiscard]] std::vector<std::uint32_t> farToNear(const DrawItem& item, const Camera& camera);

} // namespace rigscope
