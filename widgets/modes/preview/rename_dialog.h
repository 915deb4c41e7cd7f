#pragma once

#include "widgets/document/editor.h"

#include <QWidget>

namespace rigscope {

/// Lets the user rename many bones at once, by a convention or by a pattern, and shows the names beforehand.
void askToRenameBones(QWidget* parent, Editor& editor);

} // namespace rigscope
