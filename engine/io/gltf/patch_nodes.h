#pragma once

#include "engine/io/gltf/export_source.h"

namespace rigscope::gltf {

/// Gives the document that the model was loaded from the model's hierarchy, skins and mesh instances, in one scene.
/// New nodes are appended. Removed ones are left with nothing that refers to them, unless an extension may.
void patchHierarchy(ExportSource& source, const Model& model);

/// Whether an extension may refer to nodes, meshes or materials by their numbers, which then must not change.
[[nodiscard]] bool pinsIndices(const Json& json);

} // namespace rigscope::gltf
