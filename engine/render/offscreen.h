#pragma once

#include "engine/render/renderer.h"

#include <memory>

namespace rigscope {

/// Draws frames into images through EGL, with no display. Use it on the thread that created it.
class OffscreenRenderer {
public:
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
    struct Context;
    explicit OffscreenRenderer(std::unique_ptr<Context> context);

    std::unique_ptr<Context> context_;
};

} // namespace rigscope
