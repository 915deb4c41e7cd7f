#include "engine/crowd/cpu_skinning.h"

namespace rigscope {

void skinVertices(const CrowdBatch& batch, const PaletteLayout& layout, std::span<const glm::vec4> palette,
                  std::span<SkinnedVertex> out) {
    const Primitive& primitive = *batch.primitive;
    for (std::size_t vertex = 0; vertex < out.size(); ++vertex)
        out[vertex] = {primitive.positions[vertex],
                       primitive.normals.empty() ? glm::vec3(0) : primitive.normals[vertex],
                       primitive.tangents.empty() ? glm::vec4(0) : primitive.tangents[vertex]};

    for (std::size_t target = 0; target < primitive.morphTargets.size(); ++target) {
        const float weight = layout.morphWeight(palette, batch.firstMorph + target);
        if (weight == 0) continue;
        const MorphTarget& offsets = primitive.morphTargets[target];
        for (std::size_t entry = 0; entry < offsets.positions.size(); ++entry)
            out[offsets.vertexOf(entry)].position += weight * offsets.positions[entry];
        for (std::size_t entry = 0; entry < offsets.normals.size(); ++entry)
            out[offsets.vertexOf(entry)].normal += weight * offsets.normals[entry];
    }

    for (std::size_t vertex = 0; vertex < out.size(); ++vertex) {
        glm::mat3x4 rows(0);
        for (const auto& [slot, weight] : primitive.influencesOf(vertex))
            if (weight != 0) rows += weight * rowsOf(palette, slot);
        const glm::mat3 axes(rows);
        const glm::mat3 cofactors(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]),
                                  glm::cross(axes[0], axes[1]));
        const float handedness = glm::dot(axes[0], cofactors[0]) < 0 ? -1 : 1;
        SkinnedVertex& skinned = out[vertex];
        const glm::vec3 normal = skinned.normal * cofactors;
        skinned = {glm::vec4(skinned.position, 1) * rows,
                   normal * (handedness / std::max(glm::length(normal), 1e-30F)),
                   {glm::vec3(skinned.tangent) * axes, skinned.tangent.w * handedness}};
    }
}

float largestVertexError(const CrowdModel& model, std::span<const glm::vec4> palette,
                         std::span<const glm::vec4> other) {
    float largest = 0;
    const auto measure = [&](const glm::vec3& a, const glm::vec3& b) {
        const float distance = glm::distance(a, b);
        largest = std::isfinite(distance) ? std::max(largest, distance) : std::numeric_limits<float>::infinity();
    };
    for (const CrowdBatch& batch : model.levels[0].batches) {
        std::vector<SkinnedVertex> here(batch.primitive->positions.size());
        std::vector<SkinnedVertex> there(here.size());
        skinVertices(batch, model.layout, palette, here);
        skinVertices(batch, model.layout, other, there);
        for (std::size_t vertex = 0; vertex < here.size(); ++vertex)
            measure(here[vertex].position, there[vertex].position);
    }
    for (std::size_t slot = 0; slot < model.layout.entries.size(); ++slot) {
        const glm::vec4 joint(model.layout.entries[slot].reach.center(), 1);
        measure(joint * rowsOf(palette, slot), joint * rowsOf(other, slot));
    }
    return largest / model.layout.modelSize;
}

} // namespace rigscope
