#pragma once

#include "widgets/document/editor.h"

#include <QAction>

/// The actions that make many fixes at once. Each then lists what it did, and what a new check says of the result.
namespace rigscope {

[[nodiscard]] QAction* fixAllAction(QWidget* owner, Editor& editor);
/// `engine` is as the workspace would call it.
void makeItWork(QWidget* parent, Editor& editor, const std::string& engine);

} // namespace rigscope
