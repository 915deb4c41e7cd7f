#pragma once

#include "engine/io/load.h"

namespace rigscope {

/// Whether its name ends in .hdr or .exr.
[[nodiscard]] bool isHdrImageFile(const std::filesystem::path& file);

/// Reads a Radiance or OpenEXR file, in the import process. A large one is scaled down to at most 2048 by 1024. The
/// result has only finite values from 0 up. The error names the file and the cause.
[[nodiscard]] Result<HdrImage> loadHdrImage(const std::filesystem::path& file, const LoadOptions& options = {},
                                            const Progress& progress = {});

} // namespace rigscope
