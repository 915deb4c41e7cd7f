#include "widgets/viewport/gizmo_control.h"

namespace rigscope {

std::string GizmoControl::posedBone() const {
    const std::optional<int> node = editor_.selection.node();
    const Skeleton& skeleton = editor_.character().skeleton();
    return node && editor_.view.options().isPosing() && skeleton.find(skeleton.node(*node).name) == node
               ? skeleton.node(*node).name
               : "";
}

Transform GizmoControl::edited() const {
    if (posedBone().empty()) return editor_.selectedTransform();
    const auto posed = editor_.workspace().posedBones.find(posedBone());
    return posed == editor_.workspace().posedBones.end() ? Transform() : posed->second;
}

void GizmoControl::apply(const Transform& transform) {
    const std::string bone = posedBone();
    if (editor_.view.options().mode == Mode::attach) editor_.setSelectedTransform(transform);
    if (bone.empty()) return;
    editor_.document.edit("Pose Bone", [&](Workspace& workspace) {
        workspace.posedBones[bone] = transform;
        if (transform == Transform()) workspace.posedBones.erase(bone);
    });
}

std::optional<Gizmo> GizmoControl::gizmo(const Projection& view, const Pose& pose) const {
    const ViewOptions& options = editor_.view.options();
    if (const std::optional<glm::mat4> bone = modelTransform(editor_.character().skeleton(), pose, posedBone()))
        return Gizmo(view, toMatrix(editor_.workspace().placement) * *bone * glm::inverse(toMatrix(edited())), edited(),
                     options.tool, options.worldAxes);
    if (options.mode != Mode::attach || editor_.document.isEmpty()) return {};
    glm::mat4 parent(1);
    if (const Attachment* attachment = editor_.selection.attachment()) {
        const std::optional<glm::mat4> bone = modelTransform(editor_.character().skeleton(), pose, attachment->bone);
        if (!bone) return {};
        parent = toMatrix(editor_.workspace().placement) * *bone;
    }
    return Gizmo(view, parent, editor_.selectedTransform(), options.tool, options.worldAxes);
}

bool GizmoControl::press(const Gizmo& gizmo, glm::vec2 pixel) {
    const std::optional<int> handle = gizmo.handleAt(pixel);
    if (!handle) return false;
    drag_ = Drag{gizmo, *handle, pixel, edited(), editor_.playback.isPlaying()};
    // The handle would run away from the pointer.
    if (drag_->wasPlaying) editor_.playback.setPlaying(false);
    editor_.document.beginGesture();
    return true;
}

void GizmoControl::drag(glm::vec2 pixel, bool invertSnap) {
    if (!drag_) return;
    // A centimetre for a person, and in proportion for an ant or a giant.
    const float step =
        std::pow(10.F, std::round(std::log10(std::max(editor_.character().restBounds.radius(), 1e-4F) / 100)));
    apply(drag_->gizmo.dragged(drag_->handle, drag_->start, pixel,
                               editor_.view.options().snap != invertSnap ? std::optional(step) : std::nullopt));
}

void GizmoControl::release() {
    if (!drag_) return;
    editor_.document.endGesture();
    if (drag_->wasPlaying) editor_.playback.setPlaying(true);
    drag_.reset();
}

void GizmoControl::cancel() {
    if (drag_) apply(drag_->before);
    release();
}

} // namespace rigscope
