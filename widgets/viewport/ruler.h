#pragma once

#include "widgets/viewport/hud.h"
#include "widgets/viewport/stage.h"

namespace rigscope {

/// A scale in metres that stands on the ground beside the character, with its height at rest marked.
void drawRuler(Hud& hud, const Scene& scene, const Picture& picture, const Projection& view);

} // namespace rigscope
