#pragma once

#include "engine/rig/springs.h"
#include "engine/scene/blend_preview.h"
#include "engine/scene/scene.h"

namespace rigscope {

enum class PoseKind : std::uint8_t { animated, rest, bind };

/// What poses a scene's character: its workspace's blend, a clip, two clips mixed, or nothing. It owns all that it
/// needs, so a copy can go to another thread. Clips must fit the character.
struct SceneMotion {
    struct Mix {
        Clip clip;
        double start = 0;    ///< Seconds into that clip at time 0.
        float weight = 0.5F; ///< Its share, from 0 to 1.
    };

    std::optional<Clip> clip = {};
    double start = 0;       ///< Seconds into the clip or the blend at time 0.
    Wrap wrap = Wrap::once; ///< For times outside them.
    std::optional<Mix> mix = {};
    std::optional<BlendPreview> blend = {}; ///< Plays in place of the clip.
    std::optional<int> followed = {};       ///< A bone that a camera follows: the pose is as that camera sees it.
    PoseKind kind = PoseKind::animated;
    bool posedByHand = true; ///< Whether the workspace's posed bones, IK, expressions and gaze apply.
    Skinning skinning = Skinning::asInFile;
    std::shared_ptr<const SpringMotion> springs = {}; ///< From springsFor(), for this very clip or blend.

    /// Of the blend or the clip, in seconds.
    [[nodiscard]] double duration() const;
};

/// The one way from a scene and a time to a pose, for the window, the commands, recordings and thumbnails alike.
[[nodiscard]] Pose poseAt(const Scene& scene, const SceneMotion& motion, double seconds);

/// What the character's spring bones do during that motion. Null if it has none, or if nothing plays.
[[nodiscard]] std::shared_ptr<const SpringMotion> springsFor(const Scene& scene, SceneMotion motion);

/// Where a VRM's eyes look in that pose, as the workspace has it; see Workspace::gaze. Empty if it leaves them alone.
[[nodiscard]] std::optional<glm::vec2> gazeIn(const Scene& scene, const Pose& pose);

/// Fails on a pose of the scene's character that could not be drawn or printed, since its transforms overflow.
[[nodiscard]] Result<> checkPose(const Scene& scene, const Pose& pose);

/// Replaces morph weights by those that the workspace sets.
void applyMorphOverrides(const Scene& scene, LocalPose& pose);

/// Adds the offsets of the bones that the workspace poses by hand.
void applyPosedBones(const Scene& scene, LocalPose& pose);

} // namespace rigscope
