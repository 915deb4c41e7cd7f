#pragma once

#include "engine/scene/fixes.h"
#include "engine/scene/scene_report.h"

namespace rigscope {

struct AppliedFix {
    std::string id; ///< Of the finding.
    std::string message;
    float distance = 0; ///< How far it moves a vertex, in metres.
};

struct FixedScene {
    Scene scene;
    std::vector<AppliedFix> applied = {};
    std::vector<std::string> refused = {}; ///< A sentence for each fix that could not be made, and so changed nothing.
    SceneReport report = {};               ///< Of `scene`. Only fixScene fills it.
};

/// Adds the fix to the scene's workspace, and measures it. Fails, with a phrase that says why, if an edit cannot be
/// made, changes nothing, or should keep the look but does not.
[[nodiscard]] Result<FixedScene> applyFix(const Scene& scene, const std::string& id, const Fix& fix);

struct FixRequest {
    std::set<std::string> also = {}; ///< The ids of findings whose fixes may change the motion or the skin.
    bool errorsOnly = false;         ///< Only what errors need, and no routine fixes.
};

/// Checks and fixes in turn until nothing is left that it may fix. Muted findings stay.
[[nodiscard]] FixedScene fixScene(const Scene& scene, const EngineProfiles& profiles, const FixRequest& request,
                                  const Progress& progress = {});

/// Applies what that one engine needs, and adds it to the workspace's. The report is that engine's alone.
[[nodiscard]] FixedScene fixForEngine(const Scene& scene, const EngineProfiles& profiles, const std::string& engine,
                                      const Progress& progress = {});

} // namespace rigscope
