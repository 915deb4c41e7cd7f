#pragma once

#include "engine/io/gltf/document.h"
#include "engine/io/load.h"

/// These leave a document that is plain glTF, so nothing after them knows about compression.
namespace rigscope::gltf {

/// The buffers that only stand in for data that compressed views will provide. Their tag is optional.
[[nodiscard]] std::set<std::size_t> meshoptFallbacks(const Json& json);

void decompressMeshopt(Document& document);
/// Draco can crash on damaged data, so it runs in the import process.
void decompressDraco(Document& document, const LoadOptions& options, const Progress& progress);

} // namespace rigscope::gltf
