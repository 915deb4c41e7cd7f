#pragma once

#include "engine/core/embedded_file.h"

namespace rigscope {

/// The files of shaders/.
std::span<const EmbeddedFile> embeddedShaders();

} // namespace rigscope
