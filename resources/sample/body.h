#pragma once

#include "engine/model/model.h"
#include "resources/sample/rig.h"

namespace rigscope::sample {

/// Gives the model the mannequin's meshes and materials.
void addBody(Model& model, const Rig& rig);

} // namespace rigscope::sample
