#pragma once

#include "engine/crowd/crowd_model.h"

namespace rigscope {

/// In the member's own space.
struct SkinnedVertex {
    glm::vec3 position;
    glm::vec3 normal;
    glm::vec4 tangent;
};

/// Morphs and skins a batch with one member's palette, as shaders/mesh.vert does. `out` has an entry for each vertex.
void skinVertices(const CrowdBatch& batch, const PaletteLayout& layout, std::span<const glm::vec4> palette,
                  std::span<SkinnedVertex> out);

/// The largest distance between where two palettes put a vertex of the full level, or the joint of a slot, as a share
/// of the model's size.
[[nodiscard]] float largestVertexError(const CrowdModel& model, std::span<const glm::vec4> palette,
                                       std::span<const glm::vec4> other);

} // namespace rigscope
