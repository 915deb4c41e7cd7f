#pragma once

#include "engine/model/mesh.h"

namespace rigscope {

/// Keeps each vertex's `most` strongest influences, summing to 1, in no more places than any vertex needs.
void compactInfluences(Primitive& primitive, int most);

/// Adds the vertices and indices of `part`. Both have normals or neither has, and likewise tangents and each morph
/// target. Colours, UVs and influences that only one has are filled in.
void appendPrimitive(Primitive& whole, const Primitive& part);

/// The primitive with other indices, and only the vertices that those use, in the order of their first use.
[[nodiscard]] Primitive withIndices(const Primitive& primitive, std::span<const std::uint32_t> indices);

/// Replaces the normals by smooth ones.
void smoothNormals(Primitive& triangles);

} // namespace rigscope
