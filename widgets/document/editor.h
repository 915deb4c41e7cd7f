#pragma once

#include "widgets/document/bone_filter.h"
#include "widgets/document/clip_thumbnails.h"
#include "widgets/document/comparison.h"
#include "widgets/document/crowd_run.h"
#include "widgets/document/edit_study.h"
#include "widgets/document/engine_preview.h"
#include "widgets/document/live_reload.h"
#include "widgets/document/motion_study.h"
#include "widgets/document/notices.h"
#include "widgets/document/panorama.h"
#include "widgets/document/playback.h"
#include "widgets/document/problems.h"
#include "widgets/document/selection.h"
#include "widgets/document/versions.h"
#include "widgets/document/view_state.h"

namespace rigscope {

/// All the state that panels observe and change; they never call each other. Each member may use those above it,
/// and hears of a change to the document before any panel does.
struct Editor {
    EngineProfiles profiles{userProfileFolder()};
    ModelCache cache{/*sparseMorphs=*/true};
    Notices notices;
    Document document{cache, notices};
    ViewState view;
    Panorama panorama{notices};
    EnginePreview enginePreview{document, view, profiles};
    BoneFilter bones{document, view, enginePreview};
    Selection selection{document};
    Playback playback{document, view};
    MotionStudy motion{document, playback};
    EditStudy edits{document, playback, notices};
    Comparison comparison{document, playback};
    CrowdRun crowd{document, view, playback, notices};
    Problems problems{document, profiles, notices};
    Versions versions{document, cache, view, notices};
    LiveReload reload{document, cache, view, problems, versions, notices};
    ClipThumbnails thumbnails{document, notices};
    BackgroundTask loading{notices};
    BackgroundTask uploading{notices};
    BackgroundTask fixing{notices};
    BackgroundTask searching{notices};
    BackgroundTask exporting{notices};
    BackgroundTask recording{notices};
    std::map<std::filesystem::path, std::filesystem::path> lastExports; ///< By the character's file.

    [[nodiscard]] const Workspace& workspace() const { return document.workspace(); }
    [[nodiscard]] const Character& character() const { return document.character(); }

    /// The character's pose as the viewport shows it now.
    [[nodiscard]] Pose pose() const { return poseAt(playback.time()); }
    [[nodiscard]] Pose poseAt(double time) const { return rigscope::poseAt(document.scene(), shownMotion(), time); }
    [[nodiscard]] SceneMotion shownMotion() const;

    /// The workspace with the camera and the clip of the moment, which are saved but are not edits.
    [[nodiscard]] Workspace workspaceToSave() const;

    /// While more files wait to be read or written, it stays until it is dismissed.
    void reportError(const Error& error);
};

} // namespace rigscope
