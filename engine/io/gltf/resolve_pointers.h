#pragma once

#include "engine/io/gltf/document.h"

namespace rigscope::gltf {

/// Makes core channels of the KHR_animation_pointer channels that animate a node's transform or morph weights, and
/// notes them in the document. Others stay as they are.
void resolvePointers(Document& document);

} // namespace rigscope::gltf
