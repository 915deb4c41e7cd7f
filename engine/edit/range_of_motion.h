#pragma once

#include "engine/model/model.h"
#include "engine/rig/humanoid.h"

namespace rigscope {

/// A clip that bends the joints from their rest pose, one exercise after another, to show how the skin holds up. A
/// humanoid bends as a person can, both sides at once. Any other rig, for a null `humanoid`, bends all bones of one
/// depth together, about each of their axes. Fails if the model has no bones.
[[nodiscard]] Result<Clip> rangeOfMotion(const Model& model, const Humanoid* humanoid);

} // namespace rigscope
