#pragma once

#include "engine/anim/clip.h"
#include "engine/io/gltf/document.h"

#include <map>

namespace rigscope::gltf {

/// Adds clips' keys to a document: all in one buffer view, with equal times and equal short curves stored once.
class ClipWriter {
public:
    /// `fileNodes` gives the document's node for each of the skeleton's.
    ClipWriter(Document& document, std::span<const int> fileNodes) : document_(document), fileNodes_(fileNodes) {}

    /// Returns the entry for the document's "animations". Channels keep their order.
    [[nodiscard]] Json write(const Clip& clip);

private:
    int addKeys(std::string bytes, Json accessor, bool isShared);

    Document& document_;
    std::span<const int> fileNodes_;
    int view_ = -1;
    std::map<std::string, int> shared_;
};

} // namespace rigscope::gltf
