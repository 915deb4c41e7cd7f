#pragma once

#include "engine/io/process/messages.h"

/// The work of `rigscope-import`. Each function refuses what it cannot read.
namespace rigscope {

[[nodiscard]] std::vector<DracoMesh> decodeDraco(const std::vector<DracoRequest>& requests);

[[nodiscard]] HdrImage decodeHdrImage(const std::string& bytes);

/// Any format that Assimp has a part in.
[[nodiscard]] Draft importScene(SceneRequest request);

[[nodiscard]] Draft importFbx(SceneRequest request);
[[nodiscard]] Draft importCollada(SceneRequest request);

} // namespace rigscope
