#pragma once

#include "engine/core/result.h"

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rigscope {

/// The extensions of the model files that can be read, in lower case and with their dots.
[[nodiscard]] const std::vector<std::string>& modelExtensions();

/// The model files in and under a folder, sorted. Hidden files and folders are passed over.
[[nodiscard]] Result<std::vector<std::filesystem::path>> modelFilesIn(const std::filesystem::path& folder,
                                                                      std::string_view alsoExtension = ".glb");

/// The usual extension of the format that a file is in: ".gltf" for GLB too. Its content decides; its own extension
/// counts only for the formats that have no signature. The error says what else the file is.
[[nodiscard]] Result<std::string> formatOf(std::string_view bytes, const std::filesystem::path& file);

/// For bytes that are recognisably something else than a readable model: what they are, and what to do.
[[nodiscard]] std::optional<std::string> explainForeignFile(std::string_view bytes);

} // namespace rigscope
