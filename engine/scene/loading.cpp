#include "engine/core/files.h"
#include "engine/core/parallel.h"
#include "engine/scene/scene.h"
#include "engine/workspace/workspace_file.h"

#include <algorithm>
#include <mutex>

namespace rigscope {

namespace fs = std::filesystem;

namespace {

using FileRequests = std::vector<std::pair<fs::path, TextureLoad>>;

LoadedFiles loadInParallel(const FileRequests& requests, ModelCache& cache, const LoadOptions& options,
                           const Progress& progress) {
    LoadedFiles loaded;
    std::mutex mutex;
    const auto report = [&](float ofNext) {
        const std::scoped_lock lock(mutex);
        std::ignore =
            progress.proceed((static_cast<float>(loaded.size()) + ofNext) / static_cast<float>(requests.size()));
    };
    parallelFor(requests.size(), [&](std::size_t index) {
        const auto& [file, textures] = requests[index];
        LoadOptions own = options;
        own.textures = textures;
        // So that the cache still knows a file that is only played from.
        if (textures == TextureLoad::none && options.textures != textures) own.textureFiles.clear();
        Result<ModelPtr> model = cache.load(file, own, {progress.stop, report});
        const std::scoped_lock lock(mutex);
        loaded.emplace(file, std::move(model));
    });
    return loaded;
}

bool hasStandInsOf(const Model& model, const Workspace& workspace) {
    return std::ranges::all_of(model.imageOrigins, [&](const ImageOrigin& origin) {
        const auto wanted = workspace.textureFiles.find(origin.name);
        return !origin.isMissing || origin.standIn == (wanted == workspace.textureFiles.end() ? "" : wanted->second);
    });
}

FileRequests missingFiles(const Workspace& workspace, const LoadedFiles& loaded, TextureLoad textures) {
    FileRequests requests;
    for (fs::path& file : workspace.files()) {
        const bool isDrawn =
            file == workspace.character || std::ranges::count(workspace.attachments, file, &Attachment::file) > 0;
        const ModelPtr model = modelOf(loaded, file);
        const bool isStale =
            isDrawn && model &&
            ((model->lacksTextures() && model->decoded < textures) || !hasStandInsOf(*model, workspace));
        if (!loaded.contains(file) || isStale)
            requests.emplace_back(std::move(file), isDrawn ? textures : TextureLoad::none);
    }
    return requests;
}

} // namespace

LoadedFiles loadFiles(std::span<const fs::path> files, ModelCache& cache, const LoadOptions& options,
                      const Progress& progress) {
    FileRequests requests;
    for (const fs::path& file : files) requests.emplace_back(file, options.textures);
    return loadInParallel(requests, cache, options, progress);
}

LoadedFiles loadMissing(const Workspace& workspace, const LoadedFiles& loaded, ModelCache& cache,
                        const LoadOptions& options, const Progress& progress) {
    LoadOptions located = options;
    located.textureFiles.insert(workspace.textureFiles.begin(), workspace.textureFiles.end());
    return loadInParallel(missingFiles(workspace, loaded, options.textures), cache, located, progress);
}

bool lacksFiles(const Workspace& workspace, const LoadedFiles& loaded) {
    return !missingFiles(workspace, loaded, TextureLoad::all).empty();
}

LoadedFiles loadAgain(const Scene& scene, ModelCache& cache, const Progress& progress) {
    FileRequests requests = missingFiles(scene.workspace, {}, TextureLoad::all);
    for (auto& [file, textures] : requests)
        if (const ModelPtr model = modelOf(scene.files, file)) textures = model->decoded;
    return loadInParallel(requests, cache, {.textureFiles = scene.workspace.textureFiles}, progress);
}

Result<Workspace> workspaceFor(const fs::path& file) {
    if (file.empty()) return fail("the file name is empty");
    return isWorkspaceFile(file) ? readWorkspace(file) : Workspace{absolutePath(file)};
}

Result<Scene> loadScene(const Workspace& workspace, ModelCache& cache, const LoadOptions& options) {
    Scene scene{workspace, loadMissing(workspace, {}, cache, options)};
    if (const std::vector<Error> errors = scene.loadErrors(); !errors.empty()) return tl::unexpected(errors.front());
    return scene;
}

} // namespace rigscope
