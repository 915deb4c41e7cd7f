#pragma once

#include "engine/view/picking.h"
#include "widgets/viewport/gizmo_control.h"
#include "widgets/viewport/vertex_card.h"

class QMouseEvent;

namespace rigscope {

class Viewport;

/// Turns the viewport's mouse and key events into camera moves, picks and gizmo drags.
class ViewportInput : public QObject {
public:
    ViewportInput(Editor& editor, Viewport& viewport);

    [[nodiscard]] std::optional<Gizmo> gizmo() const;

    /// The gizmo's handle that is dragged, or else the one under the pointer.
    [[nodiscard]] std::optional<int> activeHandle() const;

    /// The bone drawn at that place, or else the one that moves the surface there.
    [[nodiscard]] std::optional<int> nodeAt(QPointF position) const;

    /// The handle of the compass that is under the pointer.
    [[nodiscard]] std::optional<int> hoveredAxis() const { return hoveredAxis_; }

    /// Multiplies the camera's distance, towards what is drawn at `pixel`, or with none the middle.
    void zoom(float factor, std::optional<glm::vec2> pixel = {});
    /// Call it after each frame, in which another vertex may have come under the pointer.
    void followPointer();

    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    [[nodiscard]] std::optional<GizmoTarget> gizmoTarget() const;
    void press(const QMouseEvent& event);
    void move(const QMouseEvent& event);
    void release(const QMouseEvent& event);
    /// On the main figure of the character.
    [[nodiscard]] std::optional<SurfaceHit> surfaceAt(glm::vec2 pixel) const;
    void escape();

    Editor& editor_;
    Viewport& viewport_;
    GizmoControl gizmoControl_;
    QPointF pressedAt_;
    QPointF lastAt_;
    std::optional<int> hoveredHandle_;
    std::optional<int> hoveredAxis_;
    std::optional<glm::vec2> pointer_; ///< While it is over the viewport with no button down.
    VertexCard* card_;
    bool dragged_ = false;
};

} // namespace rigscope
