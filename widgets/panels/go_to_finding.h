#pragma once

#include "widgets/document/editor.h"

namespace rigscope {

/// Selects the finding's bone, lights its vertices, and goes to its clip and time, in the mode that shows it.
void goToFinding(Editor& editor, const Finding& finding);

} // namespace rigscope
