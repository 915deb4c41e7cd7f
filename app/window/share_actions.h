#pragma once

#include "widgets/document/editor.h"

#include <QAction>

namespace rigscope {

class Viewport;

/// Screenshots and recordings. `viewport` may be null.
[[nodiscard]] QList<QAction*> shareActions(QWidget* window, Editor& editor, Viewport* viewport);

} // namespace rigscope
