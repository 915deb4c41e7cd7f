#pragma once

#include "engine/core/progress.h"
#include "engine/model/model.h"

#include <filesystem>
#include <map>

namespace rigscope {

struct LoadOptions {
    TextureLoad textures = TextureLoad::all;
    /// The program `rigscope-import`. If empty, it is looked for in `libexec` beside the running program's folder, and
    /// then under the build's CMAKE_INSTALL_PREFIX.
    std::filesystem::path importer = {};
    int importSeconds = 0;     ///< How long that program may take; 0 for the limit that suits the file's size.
    bool sparseMorphs = false; ///< Morph targets that move few vertices hold only those. See MorphTarget::vertices.

    /// Files to read in place of missing textures, by the missing file's name without its folder.
    std::map<std::string, std::filesystem::path> textureFiles = {};

    auto operator<=>(const LoadOptions&) const = default;
};

/// Reads a file into a model of the caller's own; ModelCache shares them. The content decides the format, not the
/// extension. Never throws: the error names the file and the cause.
[[nodiscard]] Result<Model> loadModel(const std::filesystem::path& file, const LoadOptions& options = {},
                                      const Progress& progress = {});

} // namespace rigscope
