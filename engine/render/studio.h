#pragma once

#include "engine/render/program.h"
#include "engine/render/renderer.h"

namespace rigscope {

class GpuLighting;

/// The view and the lights of one frame. The built-in lights turn with the camera, so no side of a model is in the
/// dark.
struct Studio {
    Studio(const Frame& frame, const Projection& projection, const DrawOptions& options);

    /// Sets the uniforms of shaders/lighting.glsl and shaders/shadow.glsl, and the view's.
    void apply(Program& program) const;

    /// Chooses the variants of shaders/color.glsl and shaders/output.glsl.
    [[nodiscard]] std::string outputDefines() const;

    [[nodiscard]] int shadowMapSize() const { return quality == Quality::high ? 1024 : 512; }

    Projection view;
    Quality quality;
    Look look;
    std::shared_ptr<const Environment> panorama; ///< Null for the built-in lights.
    glm::mat3 lightAxes;                         ///< From the lighting's own space to the world.
    glm::mat3 toLights;                          ///< Columns: the directions to the key, fill and rim lights.
    glm::mat4 worldToShadowClip{1};
    float shadowTexel = 0;              ///< The width of one in the world.
    GpuLighting* reflections = nullptr; ///< With none, every material is shaded as a matte one is.
    bool drawsLinear = false;           ///< Whether a LinearTarget is bound.
};

} // namespace rigscope
