#include "widgets/viewport/view_actions.h"

#include "widgets/viewport/camera_actions.h"

namespace rigscope {

ViewBar::ViewBar(Editor& editor, Viewport* viewport) {
    ViewState& view = editor.view;
    setLayout(row({addOverlaySwitches(view), addPoseChoices(view), addGizmoTools(view), Stretch()}, 8));
    cameraButtons_ = widgetOf(addCameraActions(editor, viewport));
    layout()->addWidget(cameraButtons_);
    layout()->setContentsMargins(4, 2, 4, 2);
}

QSize ViewBar::minimumSizeHint() const {
    const int givesWay =
        cameraButtons_->isHidden() ? 0 : cameraButtons_->minimumSizeHint().width() + layout()->spacing();
    return layout()->minimumSize() - QSize(givesWay, 0);
}

bool ViewBar::event(QEvent* event) {
    if (cameraButtons_ && (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest))
        cameraButtons_->setVisible(width() >= minimumSizeHint().width() + layout()->spacing() +
                                                  cameraButtons_->minimumSizeHint().width());
    return QWidget::event(event);
}

QToolButton* ViewBar::listed(QAction* action) {
    addAction(action);
    return toolButton(action);
}

void ViewBar::foldInto(QMenu* menu, qsizetype first) {
    for (QAction* action : actions().mid(first)) {
        removeAction(action);
        menu->addAction(action);
    }
    addAction(menu->menuAction());
}

QLayout* ViewBar::addOverlaySwitches(ViewState& view) {
    const auto button = [&](bool ViewOptions::*option, const ActionSpec& spec) {
        return listed(optionToggle(this, view, option, spec));
    };
    QLayout* buttons =
        row({button(&ViewOptions::skeleton, {"&Skeleton", "Draw the bones", "skeleton", {Qt::Key_S}}),
             button(&ViewOptions::boneNames, {"Bone &Names", "Label the bones", "names", {Qt::Key_N}}),
             button(&ViewOptions::jointAxes, {"Joint &Axes", "Draw each joint's x, y and z", "axes", {Qt::Key_A}}),
             button(&ViewOptions::wireframe, {"&Wireframe", "Draw the triangles' edges", "wireframe", {Qt::Key_Z}}),
             button(&ViewOptions::weights,
                    {"Bone W&eights", "Show the selected bone's weights as a heat map", "weights", {Qt::Key_H}}),
             button(&ViewOptions::stretch,
                    {"St&retch", "Show where the skin stretches or collapses", "stretch", {QKeySequence("Shift+S")}})},
            1);
    addAction(optionToggle(this, view, &ViewOptions::skeletonThroughMesh,
                           {"Skeleton &Through Mesh", "Draw bones also where the mesh hides them", {}, {Qt::Key_X}}));
    addAction(
        optionToggle(this, view, &ViewOptions::ground, {"&Ground", "Draw the grid and the shadow", {}, {Qt::Key_G}}));
    addAction(makeSeparator(this));
    return buttons;
}

QLayout* ViewBar::addPoseChoices(ViewState& view) {
    const auto button = [&](PoseKind kind, const char* caption, const ActionSpec& spec) {
        QAction* action = optionChoice(this, view, &ViewOptions::pose, kind, spec);
        action->setIconText(caption);
        return listed(action);
    };
    QLayout* buttons =
        row({button(PoseKind::animated, "Animated", {"Animated Pose", "Show the clip", {}, {QKeySequence("Shift+A")}}),
             button(PoseKind::rest, "Rest",
                    {"Rest Pose", "Show the nodes as the file has them, with no clip", {}, {QKeySequence("Shift+R")}}),
             button(PoseKind::bind, "Bind",
                    {"Bind Pose", "Show the pose in which the mesh was skinned", {}, {QKeySequence("Shift+B")}})},
            1);
    addAction(makeSeparator(this));
    return buttons;
}

QWidget* ViewBar::addGizmoTools(ViewState& view) {
    const auto tool = [&](GizmoTool value, const ActionSpec& spec) {
        return listed(optionChoice(this, view, &ViewOptions::tool, value, spec));
    };
    QMenu* menu = makeMenu(this, "Gi&zmo");
    const auto first = actions().size();
    QWidget* tools = widgetOf(
        row({tool(GizmoTool::move, {"Move Tool", "Move with the gizmo", "move", {Qt::Key_W}}),
             tool(GizmoTool::rotate, {"Rotate Tool", "Rotate with the gizmo", "rotate", {Qt::Key_E}}),
             tool(GizmoTool::scale, {"Scale Tool", "Scale with the gizmo", "scale", {Qt::Key_R}}),
             listed(optionToggle(
                 this, view, &ViewOptions::worldAxes,
                 {"World Axes", "Align the gizmo with the world, not with what it moves", "world", {Qt::Key_Q}})),
             listed(optionToggle(this, view, &ViewOptions::snap,
                                 {"Snap", "Drag in steps; holding Ctrl does the opposite", "snap"}))},
            1));
    tools->setParent(this);
    foldInto(menu, first);
    const auto follow = [tools, &view, own = menu->actions()] {
        const bool hasGizmo = view.options().mode.hasGizmo || view.options().isPosing();
        tools->setVisible(hasGizmo);
        for (QAction* action : own) action->setEnabled(hasGizmo);
    };
    follow();
    connect(&view, &ViewState::changed, this, follow);
    return tools;
}

QLayout* ViewBar::addCameraActions(Editor& editor, Viewport* viewport) {
    const CameraActions camera = cameraActions(this, editor, viewport);
    addAction(submenu(this, "Ca&mera", camera.all));
    QHBoxLayout* buttons = row({}, 1);
    for (QAction* action : camera.buttons) buttons->addWidget(toolButton(action));
    return buttons;
}

} // namespace rigscope
