#pragma once

#include "engine/io/gltf/document.h"
#include "engine/io/load.h"

namespace rigscope::gltf {

/// A model as glTF, ready to be patched. Its meshes and skins have the model's indices.
struct ExportSource {
    Document document;
    std::vector<int> fileNodes = {}; ///< The document's index for each of the model's nodes.
    Findings warnings = {};
};

/// The glTF that the model was loaded from, with the model's node names and rest pose, and if it is repacked all else
/// but its clips. A model of any other origin is converted, without its clips; `options` are for the textures that it
/// was loaded without.
[[nodiscard]] ExportSource openForExport(const Model& model, LoadOptions options, const Progress& progress);

/// Gives a node of a document that transform, as the translation, rotation and scale that glTF can animate.
void writeTransform(Json& node, const Transform& transform);

/// A warning if `file` lies outside the model's folder tree, or is a link that leads out of it.
[[nodiscard]] Findings warnIfOutside(const Model& model, const std::filesystem::path& file);

/// A model as a document of its own, with its nodes in the same order.
[[nodiscard]] Document writeDocument(const Model& model);

} // namespace rigscope::gltf
