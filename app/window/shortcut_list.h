#pragma once

#include <QMainWindow>

namespace rigscope {

/// Opens a list of every shortcut in the window's menus, and of what the mouse does.
void showShortcuts(QMainWindow& window);

} // namespace rigscope
