#pragma once

#include "engine/io/gltf/document.h"
#include "engine/model/model.h"

namespace rigscope::gltf {

/// Appends the model's materials from `first` on to the document's, with their images as PNG.
void writeMaterials(Document& document, const Model& model, std::size_t first = 0);

} // namespace rigscope::gltf
