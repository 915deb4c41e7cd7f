#pragma once

#include "engine/render/studio.h"

namespace rigscope {

/// The textures that reflections read. Nothing is made or uploaded until a frame has a reflection.
class GpuLighting {
public:
    /// Sets the uniforms of shaders/environment.glsl.
    void bindEnvironment(Program& program, const Studio& studio);
    void bindBrdfTable(Program& program);

    /// The environment, blurred, wherever nothing has been drawn.
    void drawBackdrop(Programs& programs, const Studio& studio);

private:
    std::weak_ptr<const Environment> uploaded_;
    std::optional<gl::Texture> cube_;
    std::optional<gl::Texture> table_;
    gl::VertexArray noAttributes_;
};

} // namespace rigscope
