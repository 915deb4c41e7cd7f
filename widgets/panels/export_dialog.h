#pragma once

#include "widgets/document/editor.h"

#include <QWidget>

namespace rigscope {

/// Asks which clips to write, in whose joint order and where, and then exports in the background.
void askToExport(QWidget* parent, Editor& editor);

} // namespace rigscope
