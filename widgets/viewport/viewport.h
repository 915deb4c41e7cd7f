#pragma once

#include "engine/render/renderer.h"
#include "widgets/viewport/gizmo_control.h"
#include "widgets/viewport/hud.h"
#include "widgets/viewport/quality_governor.h"
#include "widgets/viewport/stage.h"

#include <QElapsedTimer>
#include <QOpenGLWidget>
#include <QTimer>

namespace rigscope {

/// Draws the stage, and turns the pointer into camera moves, picks and gizmo drags. It draws only when something
/// changes.
class Viewport : public QOpenGLWidget {
    Q_OBJECT

public:
    /// Sets the format of all windows. Call it before the application is created.
    static void requestOpenGl();

    /// Why a viewport cannot work here, if it cannot.
    [[nodiscard]] static std::optional<QString> missingOpenGl();

    explicit Viewport(Editor& editor);
    ~Viewport() override;

    void frameAll();
    void frameSelection();

    /// In logical pixels.
    [[nodiscard]] Projection projection() const;
    [[nodiscard]] const Picture& picture() const { return picture_; }
    [[nodiscard]] std::optional<Gizmo> gizmo() const;

    /// The bone drawn at that place, or else the one that moves the surface there.
    [[nodiscard]] std::optional<int> nodeAt(QPointF position) const;

    [[nodiscard]] Quality movingQuality() const { return governor_.quality(); }

protected:
    void initializeGL() override;
    void paintGL() override;
    void resizeGL(int width, int height) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    void releaseGl();
    void redrawMoving();
    void moveCamera(const Camera& camera);
    void zoom(float factor);
    void drawHud();

    Editor& editor_;
    Stage stage_;
    GizmoControl gizmoControl_;
    QualityGovernor governor_;
    Picture picture_;
    std::optional<Renderer> renderer_;
    std::optional<Hud> hud_;
    QString failure_;
    QTimer settling_;
    QElapsedTimer sinceFrame_;
    QPointF pressedAt_;
    QPointF lastAt_;
    std::optional<int> hoveredHandle_;
    bool dragged_ = false;
    bool keepsFramed_ = true; ///< Until the user moves the camera, a change of size or mode frames the picture again.
};

} // namespace rigscope
