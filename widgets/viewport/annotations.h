#pragma once

#include "widgets/viewport/hud.h"
#include "widgets/viewport/stage.h"

namespace rigscope {

/// Bone names, captions and the compass; or what to do next if nothing is open, or `failure` if there is one.
void drawAnnotations(Hud& hud, const Editor& editor, const Picture& picture, const Projection& view,
                     const QString& failure);

} // namespace rigscope
