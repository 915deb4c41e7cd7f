#pragma once

#include "engine/io/gltf/accessors.h"
#include "engine/io/gltf/json_values.h"
#include "engine/io/gltf/outline.h"
#include "engine/io/load.h"

namespace rigscope::gltf {

/// What the steps of an import share. They run in the order below.
struct Import {
    Document& document;
    const Outline& gltf;
    const Progress& progress;
    Accessors accessors{document};
    Model model = {};
    std::vector<int> nodeIndex = {}; ///< From the file's node index to the skeleton's.

    /// The skeleton's node for an index that an extension gives; noNode if there is no such node.
    [[nodiscard]] int nodeAt(const Json& index) const {
        const std::optional<int> valid = indexUnder(index, nodeIndex.size());
        return valid ? nodeIndex[*valid] : noNode;
    }

    void warn(std::string id, std::string message, std::string fix) {
        append(model.warnings, {{std::move(id), Severity::warning, document.file, std::move(message), std::move(fix)}});
    }
};

void importMeshes(Import& state, bool sparseMorphs);
void importSkeleton(Import& state);
void importVrm(Import& state);
void importClips(Import& state);
void importMaterials(Import& state, const LoadOptions& options, const std::function<void()>& whileDecoding);
void importFace(Import& state); ///< A VRM's expressions and gaze.
void importSprings(Import& state);
void importStorage(Import& state); ///< Once the model is known to be valid.

} // namespace rigscope::gltf
