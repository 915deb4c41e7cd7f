#include "widgets/document/editor.h"

#include "widgets/text.h"

namespace rigscope {

SceneMotion Editor::shownMotion() const {
    const ViewOptions& options = view.options();
    SceneMotion shown{.kind = options.pose, .posedByHand = !options.mode.judgesClips, .skinning = options.skinning};
    // No engine model has springs, so they would show as a difference.
    if (options.springs && !options.mode.judgesClips && !enginePreview.engine()) shown.springs = playback.springs();
    if (const BlendPreview* blend = playback.blend())
        shown.blend = *blend;
    else if (const std::optional<int> index = playback.clipIndex())
        shown.clip = options.mode.judgesClips ? character().boundAsInEngine(*index, false) : character().clips[*index];
    if (workspace().motion.rootMode == RootMode::travelling && !options.mode.judgesClips)
        shown.followed = motion.carrier();
    return shown;
}

Workspace Editor::workspaceToSave() const {
    Workspace saved = document.latestWorkspace();
    saved.camera = view.characterCamera();
    // While its file is missing, the clip that was saved stays.
    if (playback.clipIndex() && (saved.clip.file.empty() || !document.scene().files.contains(saved.clip.file) ||
                                 modelOf(document.scene().files, saved.clip.file)))
        saved.clip = character().refOf(playback.clipIndex().value_or(-1));
    return saved;
}

void Editor::reportError(const Error& error) {
    notices.post({Severity::error,
                  shown(Error{error.cause, error.file.filename()}.message() + "."),
                  {},
                  loading.isBusy() || exporting.isBusy()});
}

} // namespace rigscope
