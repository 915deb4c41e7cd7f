#pragma once

#include "engine/workspace/workspace.h"

#include <functional>

namespace rigscope {

/// Reads and changes the recipes of a workspace. Nothing here looks at a file: an edit that does not fit is reported
/// when the character is derived.

/// Empty for a file or a clip that has no edits.
[[nodiscard]] const ModelRecipe& recipeOf(const Workspace& workspace, const std::filesystem::path& model);
[[nodiscard]] const ClipRecipe& recipeOf(const Workspace& workspace, const ClipRef& clip);

/// A recipe that ends up empty leaves no trace.
void changeRecipe(Workspace& workspace, const ClipRef& clip, const std::function<void(ClipRecipe&)>& change);

/// That of the character.
void changeRecipe(Workspace& workspace, const std::function<void(ModelRecipe&)>& change);

/// Replaces the clip's edit of that kind, or adds it as addEdit does. With none, removes it.
template <typename Kind>
void setClipEdit(Workspace& workspace, const ClipRef& clip, const std::optional<Kind>& edit) {
    changeRecipe(workspace, clip, [&](ClipRecipe& recipe) {
        if (!edit)
            removeEdits<Kind>(recipe);
        else if (Kind* old = findEdit<Kind>(recipe))
            *old = *edit;
        else
            addEdit(recipe, *edit);
    });
}

/// Switches one of the character's edits, which must exist, on or off. What names a bone follows a rename either way.
void switchModelEdit(Workspace& workspace, std::size_t step, bool isOn);

/// Its muted findings follow. Going back to the name in its file removes the edit.
void renameClip(Workspace& workspace, const ClipRef& clip, const std::string& name);

/// Renames the character's bones from the names that they have now, all at once. Attachments, bone maps, masks, trails,
/// posed bones and muted findings follow. Required bones do not: they are the names that the game asks for.
void renameBones(Workspace& workspace, const std::map<std::string, std::string>& names);

/// A bone's name in that file from the one that its edits give it, and the other way round.
[[nodiscard]] std::string authoredBoneName(const Workspace& workspace, const std::filesystem::path& model,
                                           std::string name);
[[nodiscard]] std::string editedBoneName(const Workspace& workspace, const std::filesystem::path& model,
                                         std::string name);

} // namespace rigscope
