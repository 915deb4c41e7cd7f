#pragma once

#include "widgets/document/editor.h"

#include <QTabWidget>

namespace rigscope {

/// The panel of the mode that is on, and on a second tab the problems.
class SidePanel : public QTabWidget {
public:
    explicit SidePanel(Editor& editor);

    /// For the menus of those names.
    QList<QAction*> editActions;
    QList<QAction*> viewActions;
    QList<QAction*> checkActions;
};

} // namespace rigscope
