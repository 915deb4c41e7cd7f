#pragma once

#include "widgets/viewport/stage.h"

namespace rigscope {

/// Adds what the workspace asks to see of the motion: trails, onion skins, the ghosts of a blend, the root's path, a
/// moving floor, and the event just passed.
void addMotionMarks(Picture& picture, const Editor& editor);

} // namespace rigscope
