#pragma once

#include "engine/io/model_cache.h"
#include "engine/scene/character.h"

#include <memory>
#include <vector>

namespace rigscope {

/// A workspace with its files loaded. Cheap to copy, and safe to hand to another thread.
struct Scene {
    Workspace workspace = {};
    LoadedFiles files = {};
    std::shared_ptr<const Character> character = std::make_shared<const Character>(workspace, files);

    /// The scene after an edit. The character is bound again only if the edit concerns it.
    /// `more` adds to or replaces the files that are loaded.
    [[nodiscard]] Scene with(Workspace edited, const LoadedFiles& more = {}) const;

    /// Why each of the workspace's files that could not be loaded could not.
    [[nodiscard]] std::vector<Error> loadErrors() const;

    /// What the importers warned of, in all files.
    [[nodiscard]] Findings importWarnings() const;
};

/// Loads each file, and keeps the error of each that fails.
[[nodiscard]] LoadedFiles loadFiles(std::span<const std::filesystem::path> files, ModelCache& cache,
                                    const LoadOptions& options = {}, const Progress& progress = {});

/// A saved workspace, or a new one with the model file as its character.
[[nodiscard]] Result<Workspace> workspaceFor(const std::filesystem::path& file);

/// Fails if any of the workspace's files cannot be loaded.
[[nodiscard]] Result<Scene> loadScene(const Workspace& workspace, ModelCache& cache, const LoadOptions& options = {});

} // namespace rigscope
