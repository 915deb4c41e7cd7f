#pragma once

#include "engine/anim/pose.h"
#include "engine/model/model.h"

#include <span>
#include <vector>

namespace rigscope {

[[nodiscard]] float weightSum(std::span<const Influence> influences);

/// The joint with the most weight. A vertex with none follows the first, whatever numbers its slots hold.
[[nodiscard]] std::uint32_t mainJointOf(std::span<const Influence> influences);

/// The node that moves that vertex most: its main joint, or without weights its mesh's node.
[[nodiscard]] int moverOf(const Model& model, const MeshInstance& instance, const Primitive& primitive,
                          std::size_t vertex);

/// One vertex's influences as they are drawn: strongest first, summing to 1, with joint 0 in slots without weight.
/// A vertex with no weight at all follows the skin's first joint. `out` is as long as `influences`.
void normalizeInfluences(std::span<const Influence> influences, std::span<Influence> out);

/// For each node, the sum of the shares that it has in all skinned vertices.
[[nodiscard]] std::vector<float> weightsOfNodes(const Model& model);

/// Whether its keyed visibility has it hidden in that pose. Its vertices are then all at its node.
[[nodiscard]] bool isSwitchedOff(const MeshInstance& instance, const Pose& pose);

/// Replaces `out` with the primitive's vertices in model space, morphed and then skinned or placed by their node.
/// `pose` must be one of the model's skeleton.
void deformPositions(const Model& model, const MeshInstance& instance, const Primitive& primitive, const Pose& pose,
                     std::vector<glm::vec3>& out);

/// The same for one vertex, which must exist.
[[nodiscard]] glm::vec3 deformVertex(const Model& model, const MeshInstance& instance, const Primitive& primitive,
                                     const Pose& pose, std::uint32_t vertex);

} // namespace rigscope
