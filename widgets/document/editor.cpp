#include "widgets/document/editor.h"

#include "engine/scene/frame.h"
#include "widgets/text.h"

namespace rigscope {

Pose Editor::pose() const {
    const Skeleton& skeleton = character().skeleton();
    const ViewOptions& options = view.options();
    Pose result;
    if (options.pose == PoseKind::bind) {
        evaluateBindPose(skeleton, result);
        applyMorphOverrides(document.scene(), result.local);
        return result;
    }
    const Clip* clip = nullptr;
    if (const std::optional<int> index = playback.clipIndex(); index && options.pose == PoseKind::animated)
        clip = options.mode == Mode::compare ? playback.clip() : &enginePreview.clip(*index);
    sampleClip(skeleton, clip, playback.time(), result.local);
    applyMorphOverrides(document.scene(), result.local);
    finishPose(skeleton, result);
    return result;
}

Transform Editor::selectedTransform() const {
    return selection.attachment() ? selection.attachment()->grip : workspace().placement;
}

void Editor::setSelectedTransform(const Transform& transform) {
    const int index = selection.attachment() ? selection.attachmentIndex().value_or(-1) : -1;
    document.edit(index < 0 ? "Place Character" : "Adjust Grip", [&](Workspace& edited) {
        (index < 0 ? edited.placement : edited.attachments[index].grip) = transform;
    });
}

Workspace Editor::workspaceToSave() const {
    Workspace saved = workspace();
    saved.camera = view.camera();
    // While its file is missing, the clip that was saved stays.
    if (playback.clipIndex() && (saved.clip.file.empty() || !document.scene().files.contains(saved.clip.file) ||
                                 modelOf(document.scene().files, saved.clip.file)))
        saved.clip = character().refOf(playback.clipIndex().value_or(-1));
    return saved;
}

void Editor::reportError(const Error& error) {
    notices.post({Severity::error, shown(Error{error.cause, error.file.filename()}.message() + ".")});
}

} // namespace rigscope
