#include "engine/scene/export_edits.h"

#include "engine/scene/fixes.h"
#include "engine/scene/skipped_edits.h"
#include "engine/workspace/workspace_edits.h"

namespace rigscope {

void ExportEdits::addTo(Workspace& workspace, const Character& character, std::span<const int> clips) const {
    ClipRecipe ordered;
    for (const ClipEdit& edit : ofClips) addEdit(ordered, edit);
    for (const int clip : ordered.empty() ? std::span<const int>() : clips) {
        const ClipEntry& entry = character.entries[clip];
        // A clip with no edits needs no search for them, which would be quadratic for thousands.
        if (entry.recipe.empty()) {
            workspace.clipEdits.push_back({entry.id, ordered});
            continue;
        }
        changeRecipe(workspace, entry.id, [&](ClipRecipe& recipe) {
            for (const ClipEdit& edit : ordered) {
                if (edit == ClipEdit(InPlace()) && findEdit<InPlace>(entry.recipe)) continue;
                const bool undoesMirror = edit == ClipEdit(Mirror()) && findEdit<Mirror>(recipe);
                const std::size_t place = addEdit(recipe, edit);
                recipe[place].isOff = undoesMirror;
            }
        });
    }
    changeRecipe(workspace, [&](ModelRecipe& recipe) {
        if (findEdit<MoveRootMotion>(ofClips))
            std::ranges::copy(rootMotionFix(character, {}).ofModel, back_inserter(recipe));
        if (scale) recipe.emplace_back(Rescale{*scale});
    });
    for (Attachment& attachment : workspace.attachments) attachment.grip.translation *= scale.value_or(1);
}

Result<Scene> withNewEdits(const Scene& scene, const Workspace& workspace) {
    Scene edited = scene.with(workspace);
    return checkNoNewFault(*scene.character, *edited.character).map([&] { return edited; });
}

} // namespace rigscope
