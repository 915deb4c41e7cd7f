#pragma once

#include "app/window/file_menu.h"

#include <QAction>
#include <QMainWindow>

namespace rigscope {

void openSample(FileMenu& files);

/// The sample, the examples made from it, and the version.
[[nodiscard]] QList<QAction*> helpActions(QMainWindow& window, Editor& editor, FileMenu& files);

} // namespace rigscope
