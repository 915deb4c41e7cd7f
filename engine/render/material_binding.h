#pragma once

#include "engine/render/gpu_model.h"
#include "engine/render/studio.h"

namespace rigscope {

/// The variant of the mesh shaders that shows a primitive in the studio's look, without shadows. `own` is what its
/// vertices and maps make possible.
[[nodiscard]] unsigned surfaceFeatures(unsigned own, const Primitive& primitive, const Material& material,
                                       const Studio& studio);

/// Puts that variant to use, with the studio, the primitive and its material bound. `material` stands in for
/// the primitive's own.
Program& useMeshProgram(Programs& programs, GpuModels& models, unsigned features, const ModelPtr& model,
                        const Primitive& primitive, const Studio& studio, const Material* material = nullptr);

/// Whether what lies behind it has to be drawn first, for it to refract.
[[nodiscard]] bool transmits(const Material& material);

void drawPrimitive(const Primitive& primitive, bool culled, bool mirrored, int instances = 1);

} // namespace rigscope
