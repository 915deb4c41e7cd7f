#pragma once

#include "widgets/controls.h"
#include "widgets/document/editor.h"

#include <QStandardItemModel>

namespace rigscope {

/// The selected vertex's bones, and the tools that find bad skinning. Its actions() are for the menu bar.
class SkinPanel : public QWidget {
public:
    explicit SkinPanel(Editor& editor);

private:
    void listBones();
    void goToWorstFrame();
    void playRangeOfMotion();

    Editor& editor_;
    QLabel* title_ = heading();
    QStandardItemModel* bones_ = new QStandardItemModel(this);
};

} // namespace rigscope
