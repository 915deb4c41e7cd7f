#include "widgets/document/editor.h"

#include "widgets/text.h"

namespace rigscope {

ShownMotion Editor::shownMotion() const {
    const ViewOptions& options = view.options();
    const std::optional<int> index = playback.clipIndex();
    if (options.mode == Mode::compare) return {.kind = options.pose, .clip = playback.clip(), .posedByHand = false};
    return {options.pose, playback.blend(), index ? &enginePreview.clip(*index) : nullptr,
            workspace().motion.rootMode == RootMode::authored ? std::nullopt : motion.carrier()};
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
