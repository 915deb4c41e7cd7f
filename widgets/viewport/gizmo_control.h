#pragma once

#include "widgets/document/editor.h"
#include "widgets/viewport/gizmo.h"

namespace rigscope {

/// Decides what the gizmo is on, and turns a drag into one edit.
class GizmoControl {
public:
    explicit GizmoControl(Editor& editor) : editor_(editor) {}

    /// Empty if there is nothing to edit. `pose` is the one that is drawn.
    [[nodiscard]] std::optional<Gizmo> gizmo(const Projection& view, const Pose& pose) const;

    /// Returns whether a handle was taken.
    bool press(const Gizmo& gizmo, glm::vec2 pixel);
    void drag(glm::vec2 pixel, bool invertSnap);
    void release();

    /// Puts things back as they were before the drag.
    void cancel();

    [[nodiscard]] std::optional<int> draggedHandle() const {
        return drag_ ? std::optional(drag_->handle) : std::nullopt;
    }

private:
    struct Drag {
        Gizmo gizmo;
        int handle;
        glm::vec2 start;
        Transform before;
        bool wasPlaying;
    };

    /// The selected bone's offset while posing by hand; otherwise a grip or the placement.
    [[nodiscard]] Transform edited() const;
    void apply(const Transform& transform);
    [[nodiscard]] std::string posedBone() const;

    Editor& editor_;
    std::optional<Drag> drag_;
};

} // namespace rigscope
