#pragma once

#include "widgets/document/editor.h"

#include <QAction>
#include <QList>

namespace rigscope {

/// The menus for channel view, lighting, background and skinning, then the switches for the ruler and the theme.
[[nodiscard]] QList<QAction*> lookActions(QWidget* owner, Editor& editor);

} // namespace rigscope
