#pragma once

#include "engine/core/progress.h"
#include "engine/scene/character.h"

namespace rigscope {

/// How far a vertex gets from where it was, in metres, between two edited states of one character. It samples every
/// clip that differs, or `only` that one, and with no clips the rest pose. A clip that was only trimmed or shifted is
/// compared where it overlaps. Without meshes, bones stand in.
[[nodiscard]] float distanceBetween(const Character& before, const Character& after,
                                    const std::optional<ClipRef>& only = {});

/// One point of what reducing a clip's keys costs and saves.
struct ReductionPoint {
    float tolerance = 0;
    float distance = 0; ///< As measured, in metres.
    std::size_t bytes = 0;
};
/// The clip as it is, and then reduced with tolerances from fine to coarse.
[[nodiscard]] std::vector<ReductionPoint> tryReductions(const Model& model, const Clip& clip, bool packs,
                                                        const Progress& progress = {});

/// Such as "moves vertices by up to 1.2 cm", or "moves no vertex" for less than rounding does.
[[nodiscard]] std::string describeDistance(float metres);

/// Whether export would write the same rig, meshes and clips for both.
[[nodiscard]] bool areAlike(const Character& a, const Character& b);

} // namespace rigscope
