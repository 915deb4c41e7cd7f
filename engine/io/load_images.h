#pragma once

#include "engine/io/load.h"

#include <set>

namespace rigscope {

struct ImageSource {
    std::string name;
    std::filesystem::path file; ///< Empty for an embedded image.
    std::function<Result<std::string>()> read;
    std::string place = {}; ///< Equal for sources that read the same bytes, if that is known without reading them.
};

/// Decodes those that the model's materials use into `model.images`, and warns of those that cannot be shown.
/// Equal ones are decoded once, and shared.
/// `meanwhile` runs on this thread while the first images are decoded on others.
void loadImages(Model& model, std::vector<ImageSource> sources, const LoadOptions& options, const Progress& progress,
                const std::function<void()>& meanwhile = {});
inline void loadImages(Model& model, std::span<const ImageSource> sources, TextureLoad textures,
                       const Progress& progress) {
    loadImages(model, {sources.begin(), sources.end()}, LoadOptions{.textures = textures}, progress);
}

/// Completes `model.companions` with its dependencies and `lookedFor`, each once.
void listCompanions(Model& model, std::set<std::filesystem::path> lookedFor);

} // namespace rigscope
