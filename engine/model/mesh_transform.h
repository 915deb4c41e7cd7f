#pragma once

#include "engine/model/mesh.h"

namespace rigscope {

/// Bakes the matrix into the vertices and morph targets. One that mirrors reverses the triangles, which so keep facing
/// outwards.
void transformPrimitive(Primitive& primitive, const glm::dmat4& matrix);
void transformMesh(Mesh& mesh, const glm::dmat4& matrix);
/// The same with a matrix for each vertex, and without the triangles.
void transformVertices(Primitive& primitive, std::span<const glm::mat4> matrices);

} // namespace rigscope
