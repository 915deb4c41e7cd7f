#pragma once

#include "engine/io/gltf/document.h"
#include "engine/io/load.h"

namespace rigscope::gltf {

/// The validated model. Its meshes, primitives, skins, materials, images and clips have the document's indices.
[[nodiscard]] Model importModel(const Document& document, const LoadOptions& options, const Progress& progress = {});

} // namespace rigscope::gltf
