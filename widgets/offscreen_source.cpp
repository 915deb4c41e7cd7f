#include "widgets/offscreen_source.h"

#include <QGuiApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>

namespace rigscope {
namespace {

class QtContext : public GlContext {
public:
    explicit QtContext(std::shared_ptr<QOffscreenSurface> surface) : surface_(std::move(surface)) { context_.create(); }

    bool makeCurrent() override { return context_.isValid() && context_.makeCurrent(surface_.get()); }

private:
    std::shared_ptr<QOffscreenSurface> surface_;
    QOpenGLContext context_;
};

} // namespace

void requestOpenGl() {
    QSurfaceFormat format;
    // Left to itself, Qt picks OpenGL ES on NVIDIA's EGL.
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    QSurfaceFormat::setDefaultFormat(format);
}

OffscreenRenderer::Source offscreenSource() {
    // A surface may be a hidden window, which only the UI thread can make and destroy.
    const std::shared_ptr<QOffscreenSurface> surface(new QOffscreenSurface(nullptr, qApp),
                                                     std::mem_fn(&QObject::deleteLater));
    surface->create();
    return [surface] {
        // Where the window has no OpenGL, EGL may have some all the same.
        auto renderer = OffscreenRenderer::createIn(std::make_unique<QtContext>(surface));
        return renderer ? std::move(renderer) : OffscreenRenderer::create();
    };
}

OffscreenRenderer::Source standaloneOffscreenSource() {
    static int argumentCount = 0;
    requestOpenGl();
    // It lasts as long as the program, since a renderer may.
    if (!qApp) new QGuiApplication(argumentCount, nullptr);
    return offscreenSource();
}

} // namespace rigscope
