#pragma once

#include "engine/anim/sampler.h"

#include <optional>
#include <span>
#include <vector>

namespace rigscope {

/// How a vertex mixes its joints' transforms.
enum class Skinning : std::uint8_t { asInFile, linear, dualQuaternion };

/// Buffers that the caller owns. The first call that fills them sizes them; later calls allocate nothing.
struct Pose {
    LocalPose local = {};
    std::vector<glm::mat4> model = {};      ///< For each node, in the model's space.
    std::vector<glm::mat4> palette = {};    ///< model * inverseBind for each joint, one skin after another.
    Skinning skinning = Skinning::asInFile; ///< For whatever skins a mesh with it. Posing leaves it alone.
};

/// The hierarchy stage. Both spans have one entry for each node.
void computeModelSpace(const Skeleton& skeleton, std::span<const Transform> local, std::span<glm::mat4> model);

/// The palette stage. `palette` has Skeleton::paletteSize() entries.
void computePalette(const Skeleton& skeleton, std::span<const glm::mat4> model, std::span<glm::mat4> palette);

/// Runs both stages on `pose.local`, after sampling, blending or posing by hand.
void finishPose(const Skeleton& skeleton, Pose& pose);

/// Sampling and both stages. A null clip gives the rest pose; so does a clip of another skeleton, with false.
bool evaluatePose(const Skeleton& skeleton, const Clip* clip, double time, Pose& pose);

[[nodiscard]] Pose restPose(const Skeleton& skeleton);

/// The pose in which the meshes were skinned: each joint where its inverse bind matrix says it was.
void evaluateBindPose(const Skeleton& skeleton, Pose& pose);

/// One skin's part of the palette. Empty if the skin does not exist or the pose is too short for it.
[[nodiscard]] std::span<const glm::mat4> paletteOf(const Skeleton& skeleton, const Pose& pose, int skin);

/// The weights of one node's morph targets.
[[nodiscard]] std::span<const float> morphWeightsOf(const Skeleton& skeleton, const Pose& pose, int node);

/// These are empty for an unknown bone.
[[nodiscard]] std::optional<Transform> localTransform(const Pose& pose, int node);
[[nodiscard]] std::optional<Transform> localTransform(const Skeleton& skeleton, const Pose& pose,
                                                      std::string_view name);
[[nodiscard]] std::optional<glm::mat4> modelTransform(const Pose& pose, int node);
[[nodiscard]] std::optional<glm::mat4> modelTransform(const Skeleton& skeleton, const Pose& pose,
                                                      std::string_view name);

} // namespace rigscope
