#include "engine/scene/scene.h"

#include "engine/core/files.h"
#include "engine/scene/workspace_file.h"

#include <algorithm>

namespace fs = std::filesystem;

namespace rigscope {

Scene Scene::with(Workspace edited, const LoadedFiles& more) const {
    LoadedFiles kept;
    for (const fs::path& file : edited.files())
        for (const LoadedFiles* loaded : {&more, &files})
            if (const auto found = loaded->find(file); found != loaded->end()) kept.insert(*found);

    const bool sameCharacter = edited.character == workspace.character && edited.skin == workspace.skin &&
                               edited.clipFiles == workspace.clipFiles && edited.sequences == workspace.sequences &&
                               std::ranges::all_of(character->sources, [&](const ClipSource& source) {
                                   return modelOf(kept, source.file) == source.model;
                               });
    auto bound = sameCharacter ? character : std::make_shared<const Character>(edited, kept);
    return {std::move(edited), std::move(kept), std::move(bound)};
}

std::vector<Error> Scene::loadErrors() const {
    std::vector<Error> errors;
    for (const fs::path& file : workspace.files())
        if (const auto found = files.find(file); found != files.end() && !found->second)
            errors.push_back(found->second.error());
    return errors;
}

Findings Scene::importWarnings() const {
    Findings warnings;
    for (const fs::path& file : workspace.files())
        if (const ModelPtr model = modelOf(files, file)) append(warnings, model->warnings);
    return warnings;
}

LoadedFiles loadFiles(std::span<const fs::path> files, ModelCache& cache, const LoadOptions& options,
                      const Progress& progress) {
    LoadedFiles loaded;
    for (const fs::path& file : files) {
        const auto report = [&](float fraction) {
            if (progress.onAdvance)
                progress.onAdvance((static_cast<float>(loaded.size()) + fraction) / static_cast<float>(files.size()));
        };
        loaded.emplace(file, cache.load(file, options, {progress.stop, report}));
    }
    return loaded;
}

Result<Workspace> workspaceFor(const fs::path& file) {
    if (file.empty()) return fail("the file name is empty");
    return isWorkspaceFile(file) ? readWorkspace(file) : Workspace{absolutePath(file)};
}

Result<Scene> loadScene(const Workspace& workspace, ModelCache& cache, const LoadOptions& options) {
    Scene scene{workspace, loadFiles(workspace.files(), cache, options)};
    if (const std::vector<Error> errors = scene.loadErrors(); !errors.empty()) return tl::unexpected(errors.front());
    return scene;
}

} // namespace rigscope
