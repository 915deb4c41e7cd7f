#pragma once

#include "engine/scene/scene.h"

#include <filesystem>
#include <optional>
#include <vector>

namespace rigscope {

struct ExportOptions {
    std::optional<std::vector<int>> clips = {}; ///< Indices into the character's clips; all if not given.
    ModelPtr orderLike = {};                    ///< Puts the skin's joints into this file's order.
    LoadOptions load = {};                      ///< For the textures of an FBX or the like that was loaded without.
    ExportSetup setup = {};                     ///< Props that it includes must be loaded with their textures.
};

struct ExportReport {
    int clipCount = 0;
    Findings warnings = {};
    std::vector<std::filesystem::path> files = {}; ///< Those that were written.
};

struct EncodedExport {
    std::string bytes;
    ExportReport report;
};

/// What exportGlb would write.
[[nodiscard]] Result<EncodedExport> encodeExport(const Scene& scene, const ExportOptions& options,
                                                 const Progress& progress = {});

/// Writes the character as the scene has it, edits included, as one GLB: atomically, and never over one of its files.
/// Split, "hero.glb" gives such as "hero_Walk.glb". Any other `output` is then a folder, which gets such as "Walk.glb".
[[nodiscard]] Result<ExportReport> exportGlb(const Scene& scene, const ExportOptions& options,
                                             const std::filesystem::path& output, const Progress& progress = {});

/// Fails if `output` is one of the scene's files, or a buffer or image of one.
[[nodiscard]] Result<> checkNotAnInput(const Scene& scene, const std::filesystem::path& output);

} // namespace rigscope
