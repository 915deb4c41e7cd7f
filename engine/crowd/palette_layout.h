#pragma once

#include "engine/anim/pose.h"
#include "engine/model/bounds.h"

#include <span>
#include <vector>

namespace rigscope {

/// One matrix of a crowd member's palette: a node's model transform times a constant.
struct PaletteSlot {
    int node = 0;
    glm::mat4 offset{1}; ///< An inverse bind matrix, or a grip.
    Bounds reach = {};   ///< Holds the vertices that it moves, before it moves them.
};

/// What is written for each member of a crowd: the three upper rows of each slot's matrix, then the morph weights,
/// four to a texel.
struct PaletteLayout {
    std::vector<PaletteSlot> entries = {};
    std::vector<float> morphReach = {}; ///< For each morph weight, how far a weight of 1 moves a vertex at most.
    float modelSize = 1;                ///< The longest side of the model's box at rest. Errors are shares of it.

    [[nodiscard]] std::size_t texels() const { return firstMorphTexel() + (morphReach.size() + 3) / 4; }
    [[nodiscard]] std::size_t firstMorphTexel() const { return 3 * entries.size(); }

    /// Every `palette` here has texels() entries.
    void write(const Pose& pose, std::span<glm::vec4> palette) const;

    /// Holds every vertex while morph weights stay within 0 to 1.
    [[nodiscard]] Bounds bounds(std::span<const glm::vec4> palette) const;

    /// No vertex lies further than this from where the other palette puts it, as a share of the model's size.
    [[nodiscard]] float errorBound(std::span<const glm::vec4> palette, std::span<const glm::vec4> other) const;

    [[nodiscard]] float morphWeight(std::span<const glm::vec4> palette, std::size_t morph) const {
        return palette[firstMorphTexel() + morph / 4][static_cast<int>(morph % 4)];
    }
};

/// A slot's rows as glm's columns, so that `vec4(point, 1) * rowsOf(...)` moves a point.
[[nodiscard]] inline glm::mat3x4 rowsOf(std::span<const glm::vec4> palette, std::size_t slot) {
    return {palette[3 * slot], palette[3 * slot + 1], palette[3 * slot + 2]};
}

} // namespace rigscope
