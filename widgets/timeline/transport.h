#pragma once

#include "widgets/controls.h"
#include "widgets/document/editor.h"

namespace rigscope {

/// The playback buttons, wrap mode, speed, frame rate and position. Its actions() make the Playback menu.
class Transport : public QWidget {
public:
    explicit Transport(Editor& editor);

private:
    QLayout* addButtons();
    void addMenuOnlyActions();
    void showState();
    void showPosition();

    Editor& editor_;
    Playback& playback_;
    QAction* play_ = nullptr;
    QList<QAction*> wraps_;
    QComboBox* wrap_;
    QDoubleSpinBox* speed_;
    QDoubleSpinBox* rate_;
    QLabel* title_ = heading();
    QLabel* frame_ = label();
    QLabel* seconds_ = label();
};

} // namespace rigscope
