#pragma once

#include "engine/core/result.h"
#include "engine/io/gltf/document.h"

#include <filesystem>
#include <string>

namespace rigscope::gltf {

/// The file that a URI in `model` refers to. Empty for embedded data and for network addresses.
[[nodiscard]] std::filesystem::path fileOfUri(const std::filesystem::path& model, std::string_view uri);

/// The embedded data or the file's bytes. Nothing is ever fetched from a network.
[[nodiscard]] Result<std::string> readUri(const std::filesystem::path& model, std::string_view uri);

/// The encoded bytes of an image, wherever the document keeps them.
[[nodiscard]] Result<std::string> readImageBytes(const Document& document, std::size_t image);

} // namespace rigscope::gltf
