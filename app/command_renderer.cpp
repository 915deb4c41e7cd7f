#include "app/command_renderer.h"

#include "widgets/offscreen_source.h"

namespace rigscope {

Result<std::unique_ptr<OffscreenRenderer>> createCommandRenderer() {
#ifdef __linux__
    return OffscreenRenderer::create();
#else
    return standaloneOffscreenSource()();
#endif
}

} // namespace rigscope
