#include "engine/scene/skipped_edits.h"

#include "engine/edit/edit_info.h"
#include "engine/workspace/workspace_edits.h"

#include <algorithm>
#include <ranges>

namespace rigscope {
namespace {

void dropSkippedRenames(ModelRecipe& recipe, ModelPtr before) {
    for (ModelEdit& edit : recipe) {
        const ModelPtr after = applyRecipe({edit}, before).model;
        if (auto* renames = std::get_if<RenameBones>(&edit); renames && !edit.isOff)
            std::erase_if(renames->names, [&](const auto& rename) {
                const std::optional<int> node = findLabelled(before->skeleton, rename.first);
                return !node || after->skeleton.node(*node).name != rename.second;
            });
        before = after;
    }
    std::erase(recipe, ModelEdit(RenameBones()));
}

} // namespace

Workspace withoutSkippedEdits(const Scene& scene) {
    const Character& character = *scene.character;
    Workspace workspace = scene.workspace;
    changeRecipe(workspace, [&](ModelRecipe& recipe) {
        for (const auto& [step, why] : std::views::reverse(character.skippedModelEdits))
            if (!std::holds_alternative<RenameBones>(recipe[step]))
                recipe.erase(recipe.begin() + static_cast<std::ptrdiff_t>(step));
        if (character.authoredModel) dropSkippedRenames(recipe, character.authoredModel);
    });
    std::erase_if(workspace.clipEdits, [&](const EditedClip& edited) {
        return modelOf(scene.files, edited.clip.file) && !character.find(edited.clip);
    });
    for (const ClipEntry& entry : character.entries)
        for (const auto& step : entry.derived->skipped)
            changeRecipe(workspace, entry.id,
                         [&](ClipRecipe& recipe) { std::erase(recipe, entry.recipe[step.first]); });
    return workspace;
}

Result<> checkNoNewFault(const Character& before, const Character& after) {
    const std::filesystem::path& file = after.model->file;
    const auto isNew = [](const auto& skipped, const Error& error, const auto& holds) {
        return std::ranges::none_of(skipped, [&](const auto& step) { return holds(step.second, error); });
    };
    for (const auto& step : after.skippedModelEdits)
        for (const Error& error : step.second)
            if (isNew(before.skippedModelEdits, error, [](const std::vector<Error>& old, const Error& now) {
                    return std::ranges::count(old, now.cause, &Error::cause) > 0;
                }))
                return failIn(file, "{}", error.cause);
    for (const ClipEntry& entry : after.entries)
        for (const auto& [step, error] : entry.derived->skipped)
            if (const std::optional<int> old = before.find(entry.id);
                !old || isNew(before.entries[*old].derived->skipped, error,
                              [](const Error& a, const Error& b) { return a.cause == b.cause; }))
                return failIn(after.sources[entry.source].file, "{} cannot be applied to '{}': {}",
                              titleOf(entry.recipe[step]), entry.derived->clip.label(), error.cause);
    for (const auto& [name, error] : after.failedSubclips)
        if (!before.failedSubclips.contains(name)) return tl::unexpected(error);
    for (const ClipSource& source : after.sources)
        if (source.model && source.setup.retargets && !source.retargeter &&
            std::ranges::count(before.sources, source.setup, &ClipSource::setup) == 0)
            return failIn(source.file, "its rig and the character's are too unlike to retarget without a map");
    return {};
}

} // namespace rigscope
