#pragma once

#include "engine/anim/pose.h"
#include "engine/model/model.h"

/// A VRM's expressions and gaze.
namespace rigscope {

/// Weights from 0 to 1, by the expressions' names. Names that the avatar lacks count for nothing.
using ExpressionWeights = std::map<std::string, float>;

/// Degrees to the avatar's left and up, from straight ahead of its head in `pose`, to a point in the model's space.
[[nodiscard]] glm::vec2 gazeTowards(const Model& model, const Pose& pose, const glm::vec3& target);

/// Adds the expressions to the morph weights, and turns the eyes by a gaze in those degrees.
void applyFace(const Model& model, ExpressionWeights weights, std::optional<glm::vec2> gaze, LocalPose& pose);

/// The model's materials as those expressions change them. Empty if they change none.
[[nodiscard]] std::vector<Material> expressedMaterials(const Model& model, ExpressionWeights weights,
                                                       std::optional<glm::vec2> gaze);

} // namespace rigscope
