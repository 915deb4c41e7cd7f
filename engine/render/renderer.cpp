#include "engine/render/renderer.h"

#include "engine/render/ground_pass.h"
#include "engine/render/mesh_pass.h"
#include "engine/render/overlay_pass.h"
#include "engine/scene/colors.h"

namespace rigscope {

struct Renderer::State {
    void draw(const Frame& frame, const Camera& camera, const DrawTarget& target, const DrawOptions& options);
    void bindCanvas(const DrawTarget& target, bool antialiased);

    std::string driverName = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    Programs programs;
    GpuModels models;
    DrawList list;
    MeshPass meshes{programs, list};
    GroundPass ground{programs};
    OverlayPass overlay{programs};
    std::optional<gl::Canvas> multisampled;
};

void Renderer::State::bindCanvas(const DrawTarget& target, bool antialiased) {
    if (antialiased && (!multisampled || multisampled->size() != target.size))
        multisampled.emplace(target.size, std::min(4, gl::limit(GL_MAX_SAMPLES)));
    glBindFramebuffer(GL_FRAMEBUFFER, antialiased ? multisampled->framebuffer() : target.framebuffer);
    glViewport(0, 0, target.size.x, target.size.y);
    glClearColor(colors::background.r, colors::background.g, colors::background.b, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void Renderer::State::draw(const Frame& frame, const Camera& camera, const DrawTarget& target,
                           const DrawOptions& options) {
    const Studio studio(frame, Projection(camera, target.size, frame.visibleBounds()), options.quality);
    const bool antialiased = options.quality == Quality::high;
    list.build(frame, models, camera);
    gl::resetState();
    meshes.drawShadowMap(studio);
    bindCanvas(target, antialiased);
    meshes.drawOpaque(studio);
    if (options.ground && !frame.bounds.empty()) ground.draw(frame, studio);
    meshes.drawTransparent(studio);
    if (options.wireframe) meshes.drawWireframe(studio);
    overlay.draw(frame.overlay, studio.view, target.pixelRatio);
    if (antialiased) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target.framebuffer);
        glBlitFramebuffer(0, 0, target.size.x, target.size.y, 0, 0, target.size.x, target.size.y, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
    }
}

Renderer::Renderer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

Result<Renderer> Renderer::create() {
    if (const int version = epoxy_gl_version(); version < 33 || !epoxy_is_desktop_gl())
        return fail("OpenGL 3.3 is needed, but the driver offers {}.{}", version / 10, version % 10);
    return Renderer(std::make_unique<State>());
}

Result<> Renderer::draw(const Frame& frame, const Camera& camera, const DrawTarget& target,
                        const DrawOptions& options) {
    Result<> result;
    try {
        state_->draw(frame, camera, target, options);
        if (const GLenum error = glGetError(); error != GL_NO_ERROR)
            result = error == GL_OUT_OF_MEMORY ? fail("the graphics driver ran out of memory")
                                               : fail("OpenGL reported error {:#x}", error);
    } catch (const gl::Failure& failure) {
        gl::resetState();
        state_->bindCanvas(target, false);
        result = fail("{}", failure.what());
    }
    gl::resetState();
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    return result;
}

std::string Renderer::name() const {
    return state_->driverName;
}

bool Renderer::isSoftware() const {
    return std::ranges::any_of(std::array{"llvmpipe", "softpipe", "SwiftShader"}, [driver = name()](const char* known) {
        return driver.find(known) != std::string::npos;
    });
}

int Renderer::liveObjects() {
    return gl::liveObjects();
}

} // namespace rigscope
