#pragma once

#include "engine/render/offscreen.h"
#include "engine/scene/scene.h"

namespace rigscope {

/// The time of one frame of a crowd that is drawn in one way.
struct CrowdTrial {
    std::string title = {};
    double frameMs = 0;
    bool isScaled = false; ///< Measured on fewer members, since all would have taken too long.
    double posesMs = 0;    ///< This and `costs` are of the members that were measured.
    CrowdCosts costs = {};
};

struct CrowdAdvice {
    CrowdTrial asSetUp = {};
    std::vector<CrowdTrial> ladder = {}; ///< From the plainest way on, each with one technique more.
    std::string limit = {};              ///< "vertices", "bones", "draws", "upload" or "pixels".
    std::string reason = {};             ///< Why, and what would help, in a few sentences.
};

/// Times the workspace's crowd, playing `clips` and all in view, as it is set up and with each technique in turn.
[[nodiscard]] Result<CrowdAdvice> adviseOnCrowd(const Scene& scene, std::span<const int> clips,
                                                OffscreenRenderer& renderer, glm::ivec2 size,
                                                const Progress& progress = {});

/// Fills in `limit` and `reason` from the trials. The ladder must be adviseOnCrowd's.
void findCrowdLimit(const CrowdModel& model, const CrowdSetup& setup, CrowdAdvice& advice);

} // namespace rigscope
