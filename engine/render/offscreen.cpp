#include "engine/render/offscreen.h"

namespace rigscope {

OffscreenRenderer::OffscreenRenderer(std::unique_ptr<GlContext> context, Renderer renderer)
    : context_(std::move(context)), renderer_(std::make_unique<Renderer>(std::move(renderer))) {}

OffscreenRenderer::~OffscreenRenderer() {
    std::ignore = context_->makeCurrent();
}

Result<std::unique_ptr<OffscreenRenderer>> OffscreenRenderer::createIn(std::unique_ptr<GlContext> context) {
    if (!context->makeCurrent()) return fail("the graphics driver gives no OpenGL context to draw with");
    Result<Renderer> renderer = Renderer::create();
    if (!renderer) return errorOf(renderer);
    return std::unique_ptr<OffscreenRenderer>(new OffscreenRenderer(std::move(context), std::move(*renderer)));
}

#ifndef __linux__
Result<std::unique_ptr<OffscreenRenderer>> OffscreenRenderer::create() {
    return fail("on this system, drawing needs an OpenGL context from a window toolkit");
}
#endif

Result<Image> OffscreenRenderer::draw(const Frame& frame, const Camera& camera, glm::ivec2 size,
                                      const DrawOptions& options) {
    if (!context_->makeCurrent()) return fail("the OpenGL context was lost");
    return renderer_->drawImage(frame, camera, size, options);
}

Result<CrowdCosts> OffscreenRenderer::drawAndWait(const Frame& frame, const Camera& camera, glm::ivec2 size,
                                                  const DrawOptions& options) {
    if (!context_->makeCurrent()) return fail("the OpenGL context was lost");
    return renderer_->drawAndWait(frame, camera, size, options).map([&] { return renderer_->crowdCosts(); });
}

std::string OffscreenRenderer::name() const {
    return renderer_->name();
}

} // namespace rigscope
