#pragma once

#include "engine/core/finding.h"
#include "engine/io/gltf/document.h"

namespace rigscope::gltf {

/// Scales the embedded images that have a side over `largest` pixels down to it. Returns a warning for each that
/// cannot be decoded to tell.
[[nodiscard]] Findings shrinkImages(Document& document, int largest);

} // namespace rigscope::gltf
