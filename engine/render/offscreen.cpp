#include "engine/render/offscreen.h"

#include "engine/render/gl.h"

#include <epoxy/egl.h>

#include <algorithm>
#include <array>

namespace rigscope {
namespace {

/// Mesa's surfaceless platform first; other drivers offer their devices.
std::vector<EGLDisplay> candidateDisplays(bool devices) {
    if (!devices) {
        if (!epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")) return {};
        return {eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr)};
    }
    std::array<EGLDeviceEXT, 8> found{};
    EGLint count = 0;
    if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_device_enumeration"))
        eglQueryDevicesEXT(found.size(), found.data(), &count);
    std::vector<EGLDisplay> displays;
    for (EGLDeviceEXT device : std::span(found).first(count))
        displays.push_back(eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, nullptr));
    return displays;
}

EGLContext createContext(EGLDisplay display) {
    constexpr std::array<EGLint, 7> attributes = {
        EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
    if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE || eglBindAPI(EGL_OPENGL_API) == EGL_FALSE)
        return EGL_NO_CONTEXT;
    return eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
}

} // namespace

struct OffscreenRenderer::Context {
    EGLDisplay display;
    EGLContext handle;
    std::optional<Renderer> renderer = {};

    [[nodiscard]] bool makeCurrent() const {
        return eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, handle) == EGL_TRUE;
    }
};

OffscreenRenderer::OffscreenRenderer(std::unique_ptr<Context> context) : context_(std::move(context)) {}

OffscreenRenderer::~OffscreenRenderer() {
    if (context_->makeCurrent()) context_->renderer.reset();
    eglMakeCurrent(context_->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(context_->display, context_->handle);
}

Result<std::unique_ptr<OffscreenRenderer>> OffscreenRenderer::create() {
    if (!epoxy_has_egl()) return fail("drawing needs OpenGL 3.3 through EGL, and libEGL is not installed");
    for (const bool devices : {false, true})
        for (EGLDisplay display : candidateDisplays(devices)) {
            EGLContext handle = createContext(display);
            if (handle == EGL_NO_CONTEXT) continue;
            std::unique_ptr<OffscreenRenderer> offscreen(
                new OffscreenRenderer(std::make_unique<Context>(Context{display, handle})));
            if (!offscreen->context_->makeCurrent()) continue;
            if (Result<Renderer> renderer = Renderer::create()) {
                offscreen->context_->renderer = std::move(*renderer);
                return offscreen;
            }
        }
    return fail(
        "drawing needs OpenGL 3.3, and no driver offers it. On Debian, install libegl-mesa0 and libgl1-mesa-dri");
}

Result<Image> OffscreenRenderer::draw(const Frame& frame, const Camera& camera, glm::ivec2 size,
                                      const DrawOptions& options) {
    std::optional<Renderer>& renderer = context_->renderer;
    if (!context_->makeCurrent() || !renderer) return fail("the OpenGL context was lost");
    return renderer->drawImage(frame, camera, size, options);
}

Result<CrowdCosts> OffscreenRenderer::drawAndWait(const Frame& frame, const Camera& camera, glm::ivec2 size,
                                                  const DrawOptions& options) {
    std::optional<Renderer>& renderer = context_->renderer;
    if (!context_->makeCurrent() || !renderer) return fail("the OpenGL context was lost");
    return renderer->drawAndWait(frame, camera, size, options).map([&] { return renderer->crowdCosts(); });
}

std::string OffscreenRenderer::name() const {
    const std::optional<Renderer>& renderer = context_->renderer;
    return renderer ? renderer->name() : "";
}

} // namespace rigscope
