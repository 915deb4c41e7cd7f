#pragma once

#include "engine/scene/engine_verdicts.h"

namespace rigscope {

/// What `check` found in one file, for the reports.
struct CheckedFile {
    std::filesystem::path file;
    Findings findings = {};
    std::size_t muted = 0;
    std::optional<Workspace> workspace = {};                     ///< Kept only for a report with pictures.
    std::vector<std::pair<std::string, std::string>> clips = {}; ///< Their names and titles, if there are verdicts.
    std::vector<EngineVerdict> engines = {};
    LoadedFiles loaded = {}; ///< Those of the workspace's files that need not be read again.

    /// Takes the findings that the scene's workspace does not mute, and the verdicts.
    void take(const Scene& scene, Findings found, std::vector<EngineVerdict> verdicts) {
        findings = std::move(found);
        engines = std::move(verdicts);
        muted = std::erase_if(findings, [&](const Finding& finding) { return scene.workspace.isMuted(finding); });
        for (int clip = 0; !engines.empty() && clip < scene.character->clips.size(); ++clip)
            clips.emplace_back(scene.character->clips[clip].name(), scene.character->clipTitle(clip));
    }
};

} // namespace rigscope
