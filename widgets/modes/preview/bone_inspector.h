#pragma once

#include "widgets/controls.h"
#include "widgets/document/editor.h"

namespace rigscope {

/// The selected bone's rest, local and model transforms, live; with none selected, the file's figures. It is as high
/// either way, so that nothing under it moves.
class BoneInspector : public QWidget {
public:
    explicit BoneInspector(const Editor& editor);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void showBone();
    void showNumbers();

    const Editor& editor_;
    QLabel* title_ = heading();
    QLabel* details_ = hint();
    QLabel* facts_ = hint();
    QWidget* spaces_ = new QWidget;
    QWidget* table_ = new QWidget;
    std::vector<QLabel*> cells_;
    QTimer throttle_;
};

} // namespace rigscope
