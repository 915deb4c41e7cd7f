#include "widgets/document/editor.h"

#include "engine/scene/frame.h"
#include "widgets/text.h"

namespace rigscope {

Pose Editor::poseAt(double time) const {
    const Skeleton& skeleton = character().skeleton();
    const ViewOptions& options = view.options();
    Pose result;
    if (options.pose == PoseKind::bind) {
        evaluateBindPose(skeleton, result);
        applyMorphOverrides(document.scene(), result.local);
        return result;
    }
    const std::optional<int> index = playback.clipIndex();
    if (!index || options.pose == PoseKind::rest) {
        sampleRest(skeleton, result.local);
    } else if (playback.blend()) {
        playback.blend()->sample(time, result.local);
    } else if (options.mode == Mode::compare) {
        sampleClip(skeleton, playback.clip(), time, result.local);
    } else {
        sampleClip(skeleton, &enginePreview.clip(*index), time, result.local);
        if (workspace().motion.rootMode != RootMode::authored)
            offsetBone(skeleton, motion.carrier().value_or(noNode), -motion.travel(time), result.local);
    }
    applyMorphOverrides(document.scene(), result.local);
    if (options.mode != Mode::compare) applyPosedBones(document.scene(), result.local);
    finishPose(skeleton, result);
    return result;
}

Transform Editor::selectedTransform() const {
    const Attachment* attachment = selection.attachment();
    return attachment ? attachment->grip : workspace().placement;
}

void Editor::setSelectedTransform(const Transform& transform) {
    const int index = selection.attachment() ? selection.attachmentIndex().value_or(-1) : -1;
    document.edit(index < 0 ? "Place Character" : "Adjust Grip", [&](Workspace& edited) {
        (index < 0 ? edited.placement : edited.attachments[index].grip) = transform;
    });
}

Workspace Editor::workspaceToSave() const {
    Workspace saved = workspace();
    saved.camera = view.characterCamera();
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
