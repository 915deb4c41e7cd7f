#pragma once

#include "engine/core/result.h"
#include "engine/io/companion_finder.h"
#include "engine/io/gltf/document.h"

#include <filesystem>
#include <string>

namespace rigscope::gltf {

/// The file that a URI in `model` refers to. Empty for embedded data and for network addresses.
[[nodiscard]] std::filesystem::path fileOfUri(const std::filesystem::path& model, std::string_view uri);

/// The embedded data or the file's bytes. Nothing is ever fetched from a network.
[[nodiscard]] Result<std::string> readUri(const std::filesystem::path& model, std::string_view uri);

/// Where an entry of `images` is, or should be. Empty for an embedded image, and for a network address with no file of
/// that name nearby.
[[nodiscard]] std::filesystem::path findImageFile(const Document& document, const Json& image, CompanionFinder& finder);

/// The encoded bytes of an entry of `images`. `file` is what findImageFile gave for it.
[[nodiscard]] Result<std::string> readImageBytes(const Document& document, const Json& image,
                                                 const std::filesystem::path& file);

} // namespace rigscope::gltf
