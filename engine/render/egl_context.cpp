#include "engine/render/gl.h"
#include "engine/render/offscreen.h"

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

class SurfacelessContext : public GlContext {
public:
    SurfacelessContext(EGLDisplay display, EGLContext handle) : display_(display), handle_(handle) {}

    ~SurfacelessContext() override {
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display_, handle_);
    }

    bool makeCurrent() override {
        return eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, handle_) == EGL_TRUE;
    }

private:
    EGLDisplay display_;
    EGLContext handle_;
};

} // namespace

Result<std::unique_ptr<OffscreenRenderer>> OffscreenRenderer::create() {
    if (!epoxy_has_egl()) return fail("drawing needs OpenGL 3.3 through EGL, and libEGL is not installed");
    for (const bool devices : {false, true})
        for (EGLDisplay display : candidateDisplays(devices)) {
            EGLContext handle = createContext(display);
            if (handle == EGL_NO_CONTEXT) continue;
            if (auto offscreen = createIn(std::make_unique<SurfacelessContext>(display, handle))) return offscreen;
        }
    return fail(
        "drawing needs OpenGL 3.3, and no driver offers it. On Debian, install libegl-mesa0 and libgl1-mesa-dri");
}

} // namespace rigscope
