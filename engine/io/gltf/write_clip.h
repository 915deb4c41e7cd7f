#pragma once

#include "engine/anim/clip.h"
#include "engine/io/gltf/document.h"

namespace rigscope::gltf {

/// Adds the clip's keys to the document, and returns the entry for its "animations".
/// `fileNodes` gives the document's node for each of the skeleton's. Channels keep their order.
[[nodiscard]] Json writeClip(Document& document, const Clip& clip, std::span<const int> fileNodes);

} // namespace rigscope::gltf
