#pragma once

#include "engine/anim/clip.h"
#include "engine/crowd/palette_layout.h"

namespace rigscope {

/// What the tuned path has to compute for one skeleton and a set of clips. Private to engine/crowd.
///
/// A local pose is a row of quads: one for each translation, rotation and scale, and for each four morph weights.
/// All clips share the row's layout, so the members in the lanes of one vector may play different clips.
struct TrackPlan {
    static constexpr int none = -1;

    /// The part of a local pose that a quad holds. For weights, `node` counts the quads of morph weights.
    struct Track {
        int node;
        Property property;
    };

    /// model = parent's model * translation * rotation * scale. `parent` is a step, and the others are quads.
    struct Step {
        int parent;
        int translation;
        int rotation;
        int scale; ///< `none` where it is always 1.
    };

    /// A slot, with the nodes that never move between it and a step multiplied into its offset.
    struct Output {
        int step;
        glm::mat3x4 offsetRows;
    };

    TrackPlan(const Skeleton& skeleton, std::span<const Clip> clips, const PaletteLayout& layout);

    /// Writes one quad for each track.
    void pack(const LocalPose& pose, std::span<glm::vec4> row) const;

    /// The pose that the kernel makes of such a row.
    void unpack(std::span<const glm::vec4> row, LocalPose& pose) const;

    std::vector<Track> tracks; ///< What differs over time or between clips. Rotations come first.
    int rotationCount = 0;
    int firstMorphTrack = 0;
    std::vector<glm::vec4>
        constants;           ///< Numbered on from the tracks. Rotations have the kernel's length, the root of 2.
    std::vector<Step> steps; ///< Parents first.
    std::vector<Output> outputs;
    LocalPose still;                      ///< The values of all that is not a track.
    std::vector<glm::vec3> largestScales; ///< For each node, at rest or at any key.
};

} // namespace rigscope
