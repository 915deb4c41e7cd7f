#pragma once

#include "engine/io/gltf/document.h"

namespace rigscope::gltf {

/// Adds up what the meshes and clips would take once decoded, from the accessors' counts alone, and refuses a file that
/// is over the limit. The document's structure has been checked.
void checkDecodedSize(const Document& document, bool sparseMorphs);

} // namespace rigscope::gltf
