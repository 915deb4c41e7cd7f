#pragma once

#include "engine/scene/scene.h"

namespace rigscope {

/// Edits for one export, on top of the workspace's own.
struct ExportEdits {
    ClipRecipe ofClips = {};
    std::optional<float> scale = {};

    /// Adds them, for those of the character's clips, to a workspace that is the character's or made from it.
    void addTo(Workspace& workspace, const Character& character, std::span<const int> clips) const;
};

/// The scene with that workspace. Fails if one of the edits that it adds cannot be made.
[[nodiscard]] Result<Scene> withNewEdits(const Scene& scene, const Workspace& workspace);

} // namespace rigscope
