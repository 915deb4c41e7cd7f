#pragma once

#include "engine/render/offscreen.h"

namespace rigscope {

/// For a command that draws. On Linux it needs no display; elsewhere Qt gives it a context. Call it on the main thread.
[[nodiscard]] Result<std::unique_ptr<OffscreenRenderer>> createCommandRenderer();

} // namespace rigscope
