#pragma once

#include "widgets/document/editor.h"
#include "widgets/document/option_actions.h"

namespace rigscope {

class Viewport;

/// The row of buttons over the viewport. Its actions() make the View menu. `viewport` may be null.
class ViewBar : public QWidget {
public:
    ViewBar(Editor& editor, Viewport* viewport);

    /// Without the camera's buttons, which give way rather than squeeze the panels.
    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    bool event(QEvent* event) override;

private:
    QLayout* addOverlaySwitches(ViewState& view);
    QLayout* addPoseChoices(ViewState& view);
    QLayout* addCameraActions(Editor& editor, Viewport* viewport);
    QWidget* addGizmoTools(ViewState& view);
    QToolButton* listed(QAction* action);

    /// Moves the actions from that one on into a submenu, so that the View menu fits a small screen.
    void foldInto(QMenu* menu, qsizetype first);

    QWidget* cameraButtons_ = nullptr;
};

} // namespace rigscope
