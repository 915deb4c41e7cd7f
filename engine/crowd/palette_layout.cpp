#include "engine/crowd/palette_layout.h"

#include <algorithm>

namespace rigscope {
namespace {

/// Half the size of a box after the rows have moved it.
glm::vec3 movedExtent(const glm::mat3x4& rows, const Bounds& box) {
    return glm::vec4(box.size() / 2.F, 0) * glm::mat3x4(glm::abs(rows[0]), glm::abs(rows[1]), glm::abs(rows[2]));
}

} // namespace

void PaletteLayout::write(const Pose& pose, std::span<glm::vec4> palette) const {
    auto texel = palette.begin();
    for (const PaletteSlot& slot : entries) {
        const glm::mat4 rows = glm::transpose(pose.model[slot.node] * slot.offset);
        for (int row = 0; row < 3; ++row) *texel++ = rows[row];
    }
    std::fill(texel, palette.end(), glm::vec4(0));
    for (int morph = 0; morph < std::ssize(morphReach); ++morph)
        texel[morph / 4][morph % 4] = pose.local.morphWeights[morph];
}

Bounds PaletteLayout::bounds(std::span<const glm::vec4> palette) const {
    Bounds all;
    for (std::size_t slot = 0; slot < entries.size(); ++slot) {
        if (entries[slot].reach.empty()) continue;
        const glm::mat3x4 rows = rowsOf(palette, slot);
        const glm::vec3 center = glm::vec4(entries[slot].reach.center(), 1) * rows;
        const glm::vec3 extent = movedExtent(rows, entries[slot].reach);
        all.add(center - extent);
        all.add(center + extent);
    }
    return all;
}

float PaletteLayout::errorBound(std::span<const glm::vec4> palette, std::span<const glm::vec4> other) const {
    float morphed = 0;
    for (std::size_t morph = 0; morph < morphReach.size(); ++morph)
        morphed += morphReach[morph] * std::abs(morphWeight(palette, morph) - morphWeight(other, morph));

    // A vertex is a weighted mean of what its slots make of it, so it is off by no more than the worst of them.
    float worst = 0;
    for (std::size_t slot = 0; slot < entries.size(); ++slot) {
        const Bounds& reach = entries[slot].reach;
        const glm::mat3x4 rows = rowsOf(palette, slot);
        const glm::mat3x4 gap = rows - rowsOf(other, slot);
        const glm::vec3 off = glm::abs(glm::vec4(reach.center(), 1) * gap) + movedExtent(gap, reach) +
                              movedExtent(rows, {glm::vec3(-morphed), glm::vec3(morphed)});
        if (!std::isfinite(glm::length(off))) return std::numeric_limits<float>::infinity();
        worst = std::max(worst, glm::length(off));
    }
    return worst / modelSize;
}

} // namespace rigscope
