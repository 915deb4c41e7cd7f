#pragma once

#include "engine/model/model.h"
#include "engine/model/vertex_values.h"

#include <vector>

namespace rigscope {

/// A number from 0 to 1 on each vertex of a model.
struct VertexPaint {
    enum class Style : std::uint8_t {
        heat,      ///< Replaces the material by a colour ramp.
        highlight, ///< Covers most of the material.
        outline,   ///< Glows at the edges, and leaves the material to be seen.
        balance,   ///< Replaces the material by a ramp that is neutral at a half.
    };

    /// All zero.
    VertexPaint(const Model& model, Style paintStyle);
    VertexPaint(VertexValues painted, Style paintStyle) : style(paintStyle), values(std::move(painted)) {}

    [[nodiscard]] bool replacesMaterial() const { return style == Style::heat || style == Style::balance; }

    Style style;
    VertexValues values;
};

/// How much of each vertex the given nodes move: by their skin weights, or wholly for a rigid mesh that they carry.
[[nodiscard]] VertexPaint paintWeights(const Model& model, std::span<const int> nodes, VertexPaint::Style style);

[[nodiscard]] VertexPaint paintVertices(const Model& model, std::span<const VertexSet> sets);

/// A heat map on which `hottest`, which must be above 0, is red.
[[nodiscard]] VertexPaint paintAmounts(VertexValues amounts, float hottest);

/// For ratios of length: a half is at one end of the ramp, and a double at the other.
[[nodiscard]] VertexPaint paintRatios(VertexValues ratios);

/// The colours of a ramp in equal steps from 0 to 1, in sRGB, for the renderer and for a legend.
[[nodiscard]] std::span<const glm::vec4> rampOf(VertexPaint::Style style);

} // namespace rigscope
