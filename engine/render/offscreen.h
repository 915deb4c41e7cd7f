#pragma once

#include "engine/render/renderer.h"

#include <functional>
#include <memory>

namespace rigscope {

/// An OpenGL 3.3 core context that needs no window.
class GlContext {
public:
    GlContext() = default;
    GlContext(const GlContext&) = delete;
    GlContext& operator=(const GlContext&) = delete;
    virtual ~GlContext() = default;

    [[nodiscard]] virtual bool makeCurrent() = 0;
};

/// Draws frames into images. Use it on the thread that created it.
class OffscreenRenderer {
public:
    /// Makes one on the thread that calls it.
    using Source = std::function<Result<std::unique_ptr<OffscreenRenderer>>()>;

    /// With a context of the caller's. A program that has OpenGL windows should use the kind that they use.
    [[nodiscard]] static Result<std::unique_ptr<OffscreenRenderer>> createIn(std::unique_ptr<GlContext> context);

    /// Through EGL, with no display. Only Linux has that: elsewhere it fails.
    [[nodiscard]] static Result<std::unique_ptr<OffscreenRenderer>> create();

    OffscreenRenderer(const OffscreenRenderer&) = delete;
    OffscreenRenderer& operator=(const OffscreenRenderer&) = delete;
    ~OffscreenRenderer();

    [[nodiscard]] Result<Image> draw(const Frame& frame, const Camera& camera, glm::ivec2 size,
                                     const DrawOptions& options = {});
    /// For timing: the picture is not read back.
    [[nodiscard]] Result<CrowdCosts> drawAndWait(const Frame& frame, const Camera& camera, glm::ivec2 size,
                                                 const DrawOptions& options = {});

    [[nodiscard]] std::string name() const;

private:
    OffscreenRenderer(std::unique_ptr<GlContext> context, Renderer renderer);

    std::unique_ptr<GlContext> context_;
    std::unique_ptr<Renderer> renderer_;
};

} // namespace rigscope
