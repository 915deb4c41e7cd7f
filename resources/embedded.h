#pragma once

#include "engine/core/embedded_file.h"

namespace rigscope {

/// What resources/sample generates.
std::span<const EmbeddedFile> embeddedSample();

/// The files of resources/icons.
std::span<const EmbeddedFile> embeddedIcons();

} // namespace rigscope
