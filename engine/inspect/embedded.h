#pragma once

#include "engine/core/embedded_file.h"

namespace rigscope {

/// The files of resources/engines.
std::span<const EmbeddedFile> embeddedEngineProfiles();

} // namespace rigscope
