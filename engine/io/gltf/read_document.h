#pragma once

#include "engine/core/progress.h"
#include "engine/io/gltf/document.h"

namespace rigscope::gltf {

/// Reads a .gltf or GLB file and its buffers, checks its structure, and undoes Draco and meshopt compression.
[[nodiscard]] Document readDocument(const std::filesystem::path& file, const Progress& progress = {});

} // namespace rigscope::gltf
