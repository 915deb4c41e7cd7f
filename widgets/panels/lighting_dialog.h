#pragma once

#include "widgets/document/editor.h"

#include <QWidget>

namespace rigscope {

/// Opens a small window with sliders for the lighting's rotation and exposure, which act as they are dragged.
void showLightingDialog(QWidget* parent, ViewState& view);

} // namespace rigscope
