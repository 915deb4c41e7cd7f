#include "engine/render/renderer.h"

#include "engine/core/stopwatch.h"
#include "engine/core/text.h"
#include "engine/render/crowd_pass.h"
#include "engine/render/gpu_lighting.h"
#include "engine/render/gpu_timer.h"
#include "engine/render/ground_pass.h"
#include "engine/render/impostor_pass.h"
#include "engine/render/linear_target.h"
#include "engine/render/material_binding.h"
#include "engine/render/mesh_pass.h"
#include "engine/render/multisampled_target.h"
#include "engine/render/overlay_pass.h"

namespace rigscope {

namespace {

Image readPixels(glm::ivec2 size, bool premultiplied) {
    const std::ptrdiff_t rowBytes = std::ptrdiff_t{4} * size.x;
    Image image{size.x, size.y, std::vector<std::uint8_t>(rowBytes * size.y)};
    glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, image.rgba.data());
    std::vector<std::uint8_t> spare(rowBytes);
    for (int row = 0; row < size.y / 2; ++row) {
        const auto top = image.rgba.begin() + row * rowBytes;
        const auto bottom = image.rgba.end() - (row + 1) * rowBytes;
        // swap_ranges would go byte by byte.
        std::copy_n(top, rowBytes, spare.begin());
        std::copy_n(bottom, rowBytes, top);
        std::ranges::copy(spare, bottom);
    }
    for (std::size_t i = 0; premultiplied && i < image.rgba.size(); ++i)
        if (const int alpha = image.rgba[i | 3]; i % 4 != 3 && alpha > 0)
            image.rgba[i] = std::min((image.rgba[i] * 255 + alpha / 2) / alpha, 255);
    return image;
}

Result<> driverStatus() {
    const GLenum error = glGetError();
    if (error == GL_OUT_OF_MEMORY) return fail("the graphics driver ran out of memory");
    return error == GL_NO_ERROR ? Result<>() : fail("OpenGL reported error {:#x}", error);
}

} // namespace

struct Renderer::State {
    void draw(const Frame& frame, const Camera& camera, const DrawTarget& target, const DrawOptions& options);
    void bindCanvas(const DrawTarget& target, bool antialiased, Backdrop backdrop);
    void drawScene(const Frame& frame, const Studio& studio, bool hasGround, LinearTarget* inLinear);

    std::string driverName = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    Programs programs;
    GpuModels models;
    DrawList list;
    MeshPass meshes{programs, list};
    GroundPass ground{programs};
    OverlayPass overlay{programs};
    CrowdPass crowd{programs, models};
    std::unique_ptr<ImpostorPass> impostors; ///< Only while there is a crowd.
    GpuTimer timer;
    std::optional<double> gpuMs;
    double finishingMs = 0;
    std::optional<MultisampledTarget> multisampled;
    std::optional<gl::Canvas> ownCanvas;
    std::optional<LinearTarget> linear;
    GpuLighting lighting;
};

void Renderer::State::bindCanvas(const DrawTarget& target, bool antialiased, Backdrop backdrop) {
    if (antialiased && (!multisampled || multisampled->size() != target.size)) multisampled.emplace(target.size);
    glBindFramebuffer(GL_FRAMEBUFFER, antialiased ? multisampled->framebuffer() : target.framebuffer);
    glViewport(0, 0, target.size.x, target.size.y);
    const glm::vec4 background = colorsOf(backdrop).background;
    glClearColor(background.r, background.g, background.b, background.a);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void Renderer::State::drawScene(const Frame& frame, const Studio& studio, bool hasGround, LinearTarget* inLinear) {
    meshes.drawOpaque(studio);
    if (frame.crowd) {
        crowd.drawOpaque(studio);
        impostors->draw(studio);
    }
    if (studio.look.showsEnvironment && studio.look.backdrop != Backdrop::transparent)
        lighting.drawBackdrop(programs, studio);
    if (hasGround) ground.draw(frame, studio);
    if (frame.crowd) {
        if (hasGround) crowd.drawSpots(frame.ground, studio);
        if (hasGround) impostors->drawSpots(frame.ground, studio);
        crowd.drawTransparent(studio);
        list.bindData();
    }
    if (inLinear &&
        std::ranges::any_of(list.transparent(), [](const DrawItem& item) { return transmits(*item.material); }))
        inLinear->keepForRefraction(programs, studio);
    meshes.drawTransparent(studio);
}

void Renderer::State::draw(const Frame& frame, const Camera& camera, const DrawTarget& target,
                           const DrawOptions& options) {
    Studio studio(frame, Projection(camera, target.size, frame.visibleBounds()), options);
    studio.reflections = &lighting;
    bool antialiased = options.quality == Quality::high;
    const bool hasGround = options.ground && !frame.bounds.empty();
    models.dropExpired();
    std::optional<GpuTimer::Span> timed;
    if (frame.crowd) {
        gpuMs = timer.milliseconds();
        timed.emplace(timer);
        const int most = gl::limit(GL_MAX_TEXTURE_BUFFER_SIZE);
        gl::resetState();
        glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
        crowd.upload(*frame.crowd, studio, std::min(most, options.mostTexels.value_or(most)),
                     ImpostorPass::pixelsFor(*frame.crowd));
        if (!impostors) impostors = std::make_unique<ImpostorPass>(programs, models);
        impostors->prepare(frame, crowd.impostors(), studio);
    } else {
        impostors.reset();
        crowd.release();
    }

    gl::resetState();
    list.build(frame, models, camera);
    if (!frame.figures.empty()) meshes.drawShadowMap(studio);
    // Where nothing blends, tone mapping each fragment as it is drawn gives the same picture sooner.
    if (list.transparent().empty() || frame.crowd || options.look.surface != SurfaceView::shaded) {
        bindCanvas(target, antialiased, options.look.backdrop);
        drawScene(frame, studio, hasGround, nullptr);
    } else {
        const int samples = antialiased ? antialiasingSamples() : 1;
        LinearTarget& inLinear =
            linear && linear->is(target.size, samples) ? *linear : linear.emplace(target.size, samples);
        inLinear.begin(colorsOf(options.look.backdrop).background);
        studio.drawsLinear = true;
        drawScene(frame, studio, hasGround, &inLinear);
        studio.drawsLinear = false;
        antialiased &= options.wireframe || !list.ghosts().empty() || !frame.overlay.lines.empty() ||
                       !frame.overlay.triangles.empty();
        bindCanvas(target, antialiased, options.look.backdrop);
        inLinear.resolve(programs, studio);
    }
    meshes.drawGhosts(studio);
    if (options.wireframe) meshes.drawWireframe(studio);
    overlay.draw(frame.overlay, studio.view, target.pixelRatio);
    if (antialiased && multisampled) {
        glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
        multisampled->resolve(programs);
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
        // A software driver fills the pixels later, on the same processor, and its timer queries miss that.
        Stopwatch finishing;
        if (frame.crowd && isSoftware()) glFinish();
        state_->finishingMs = finishing.lap();
        result = driverStatus();
    } catch (const std::exception& failure) {
        gl::resetState();
        state_->bindCanvas(target, false, options.look.backdrop);
        result = fail("{}", causeOf(failure));
    }
    gl::resetState();
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    return result;
}

Result<> Renderer::drawAndWait(const Frame& frame, const Camera& camera, glm::ivec2 size, const DrawOptions& options) {
    std::optional<gl::Canvas>& canvas = state_->ownCanvas;
    try {
        if (!canvas || canvas->size() != size) canvas.emplace(size);
    } catch (const std::exception& failure) {
        return fail("{}", causeOf(failure));
    }
    return draw(frame, camera, {canvas->framebuffer(), size}, options).map([] { glFinish(); });
}

Result<Image> Renderer::drawImage(const Frame& frame, const Camera& camera, glm::ivec2 size,
                                  const DrawOptions& options) {
    return drawAndWait(frame, camera, size, options).map([&] {
        return readPixels(size, options.look.backdrop == Backdrop::transparent);
    });
}

std::vector<Upload> Renderer::uploadsFor(const Frame& frame) {
    state_->models.dropExpired();
    return state_->models.lacking(frame);
}

Result<> Renderer::upload(Upload upload) try {
    state_->models.add(std::move(upload));
    return driverStatus();
} catch (const std::exception& failure) {
    return fail("{}", causeOf(failure));
}

CrowdCosts Renderer::crowdCosts() const {
    CrowdCosts costs = state_->crowd.costs();
    if (state_->impostors) state_->impostors->addCosts(costs);
    costs.gpuMs = state_->gpuMs;
    costs.drawMs += state_->finishingMs;
    return costs;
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
