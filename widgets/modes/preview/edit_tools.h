#pragma once

#include "widgets/controls.h"
#include "widgets/document/editor.h"

/// The menus of tools that add an edit.
namespace rigscope {

/// For the clip that plays.
[[nodiscard]] QMenu* makeClipTools(QWidget* owner, Editor& editor);
[[nodiscard]] QMenu* makeRigTools(QWidget* owner, Editor& editor);

} // namespace rigscope
