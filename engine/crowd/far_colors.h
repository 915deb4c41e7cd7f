#pragma once

#include "engine/model/model.h"

/// Far levels of detail are welded across their UV seams, so their textures give way to vertex colours.
namespace rigscope {

/// The material without its maps, whose mean values go into its factors. The base colour's is left to farColors.
[[nodiscard]] Material farMaterial(const Model& model, const Material& material);

/// For each vertex in `kept`, the mean colour of the surface that lies nearest to it along the mesh. `welded` has
/// the primitive's own triangles, with one vertex for each position. Empty if the primitive has one colour all over.
[[nodiscard]] std::vector<glm::vec4> farColors(const Model& model, const Primitive& primitive,
                                               std::span<const std::uint32_t> welded,
                                               std::span<const std::uint32_t> kept);

} // namespace rigscope
