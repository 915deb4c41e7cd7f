#pragma once

#include "engine/core/progress.h"
#include "engine/io/gltf/document.h"

/// These leave a document that is plain glTF, so nothing after them knows about compression.
namespace rigscope::gltf {

/// Whether a buffer only stands in for data that compressed views will provide.
[[nodiscard]] bool isMeshoptFallback(const Json& buffer);

void decompressMeshopt(Document& document);
void decompressDraco(Document& document, const Progress& progress);

} // namespace rigscope::gltf
