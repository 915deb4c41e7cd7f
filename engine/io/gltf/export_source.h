#pragma once

#include "engine/io/gltf/document.h"
#include "engine/io/load.h"

namespace rigscope::gltf {

/// A model's file as glTF, ready to be edited.
struct ExportSource {
    Document document;
    Model model;                ///< Its meshes, skins and clips have the document's indices.
    std::vector<int> fileNodes; ///< The document's index for each of the model's nodes.
    Findings warnings = {};
};

/// Reads the file again. One that is not glTF is converted.
[[nodiscard]] ExportSource readForExport(const Model& loaded, LoadOptions options, const Progress& progress);

/// The `animations` of a file; null if it is not glTF.
[[nodiscard]] Json animationsOf(const std::filesystem::path& file, const LoadOptions& options,
                                const Progress& progress);

/// A warning if `file` lies outside the model's folder tree, or is a link that leads out of it.
[[nodiscard]] Findings warnIfOutside(const Model& model, const std::filesystem::path& file);

/// A model as a document of its own, with its nodes in the same order.
[[nodiscard]] Document writeDocument(const Model& model);

} // namespace rigscope::gltf
