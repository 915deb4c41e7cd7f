#pragma once

#include "engine/render/offscreen.h"

namespace rigscope {

/// Has Qt make OpenGL 3.3 core contexts. Call it before the application is made.
void requestOpenGl();

/// For one job in the background: renderers with contexts from Qt, and so from the driver that the viewport uses. Call
/// this on the UI thread.
[[nodiscard]] OffscreenRenderer::Source offscreenSource();

/// The same for a program that opens no window. It starts Qt, so it needs a display all the same.
[[nodiscard]] OffscreenRenderer::Source standaloneOffscreenSource();

} // namespace rigscope
