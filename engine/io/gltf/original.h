#pragma once

#include "engine/io/gltf/document.h"
#include "engine/model/model.h"

#include <future>

namespace rigscope::gltf {

/// A glTF file as it was when its model was loaded. Export patches this with what differs and never reads the file
/// again, which may have been exported anew meanwhile.
struct Original {
    /// `imported` is the model made from `read`.
    Original(Document read, const Model& imported);

    /// A copy to edit.
    [[nodiscard]] Document open() const;

    Skeleton skeleton;
    ClipSet clips;
    std::vector<Mesh> meshes;
    bool hasUnshownMeshes;

private:
    Document document_; ///< With its JSON only as text, which takes a tenth of the memory.
    std::future<void> freeing_;
};

} // namespace rigscope::gltf
