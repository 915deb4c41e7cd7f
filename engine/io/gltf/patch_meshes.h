#pragma once

#include "engine/io/gltf/document.h"
#include "engine/model/model.h"

namespace rigscope::gltf {

/// Gives the document that the model was loaded from the model's meshes and materials, under the same indices. Only
/// what differs, or is quantized, or is no indexed list, is written anew.
void patchMeshes(Document& document, const Model& model);

} // namespace rigscope::gltf
