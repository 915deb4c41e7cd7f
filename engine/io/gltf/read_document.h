#pragma once

#include "engine/io/gltf/document.h"
#include "engine/io/load.h"

namespace rigscope::gltf {

/// Parses the bytes of a .gltf or GLB file, checks its structure, reads its buffers and undoes their compression.
[[nodiscard]] Document readDocument(const std::filesystem::path& file, std::string_view bytes,
                                    const LoadOptions& options = {}, const Progress& progress = {});

} // namespace rigscope::gltf
