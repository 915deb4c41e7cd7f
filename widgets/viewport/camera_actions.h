#pragma once

#include "widgets/document/editor.h"

#include <QAction>

namespace rigscope {

class Viewport;

struct CameraActions {
    QList<QAction*> buttons; ///< The most used.
    QList<QAction*> all;     ///< For the menu.
};

/// `viewport` may be null.
[[nodiscard]] CameraActions cameraActions(QObject* owner, Editor& editor, Viewport* viewport);

} // namespace rigscope
