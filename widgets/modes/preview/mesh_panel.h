#pragma once

#include "widgets/document/editor.h"

#include <QWidget>

namespace rigscope {

/// Hides and solos meshes, and shows what they cost and their materials. Its actions() are for the menu bar.
class MeshPanel : public QWidget {
public:
    explicit MeshPanel(Editor& editor);
};

} // namespace rigscope
