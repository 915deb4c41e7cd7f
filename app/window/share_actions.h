#pragma once

#include "widgets/document/editor.h"

#include <QAction>

namespace rigscope {

class Viewport;

/// Screenshots, recordings and the review report. `viewport` may be null.
[[nodiscard]] QList<QAction*> shareActions(QWidget* window, Editor& editor, Viewport* viewport);

} // namespace rigscope
