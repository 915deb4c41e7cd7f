#pragma once

#include "engine/render/offscreen.h"

namespace rigscope {

/// For one job in the background: renderers with contexts from Qt, and so from the driver that the viewport uses. Call
/// this on the UI thread.
[[nodiscard]] OffscreenRenderer::Source offscreenSource();

} // namespace rigscope
