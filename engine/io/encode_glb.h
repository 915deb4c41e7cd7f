#pragma once

#include "engine/model/model.h"

#include <string>

namespace rigscope {

/// A model built in code, as the bytes of a GLB file. Images are embedded as PNG.
[[nodiscard]] Result<std::string> encodeGlb(const Model& model);

} // namespace rigscope
