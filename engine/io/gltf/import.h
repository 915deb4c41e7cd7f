#pragma once

#include "engine/io/gltf/document.h"
#include "engine/io/load.h"

namespace rigscope::gltf {

/// The validated model. Its meshes, primitives, skins, materials, images and clips have the document's indices.
/// What it has to repair, it repairs in the document too, so that export writes what is shown.
[[nodiscard]] Model importModel(Document& document, const LoadOptions& options, const Progress& progress = {});

} // namespace rigscope::gltf
