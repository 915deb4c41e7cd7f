#pragma once

#include "engine/io/gltf/document.h"

#include <optional>

namespace rigscope::gltf {

/// glTF gives a node one parent, but Blender lists an armature that is linked into two scenes under a node of each.
/// Keeps such nodes where the shown scene has them, and returns the first. Two parents in that scene are left as they
/// are, since either choice would be a wrong picture.
std::optional<int> untangleScenes(Document& document);

} // namespace rigscope::gltf
