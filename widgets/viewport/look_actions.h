#pragma once

#include "widgets/document/view_state.h"

#include <QAction>
#include <QList>

namespace rigscope {

/// The menus for lighting, background and channel view, then the switches for the ruler and the theme.
[[nodiscard]] QList<QAction*> lookActions(QWidget* owner, ViewState& view);

} // namespace rigscope
