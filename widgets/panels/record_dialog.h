#pragma once

#include "widgets/document/editor.h"

namespace rigscope {

/// Asks how to record what plays, then where to save it, and records it in the background.
void askToRecord(QWidget* parent, Editor& editor);

} // namespace rigscope
