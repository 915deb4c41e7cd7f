#include "engine/model/mesh_transform.h"

namespace rigscope {
namespace {

struct VertexTransform {
    explicit VertexTransform(const glm::dmat4& whole) : matrix(whole) {}

    void applyTo(Primitive& primitive, std::size_t vertex) const {
        const auto unit = [](const glm::vec3& direction) {
            return direction == glm::vec3(0) ? direction : glm::normalize(direction);
        };
        primitive.positions[vertex] = matrix * glm::dvec4(primitive.positions[vertex], 1);
        if (!primitive.normals.empty()) primitive.normals[vertex] = unit(forNormals * primitive.normals[vertex]);
        if (!primitive.tangents.empty() && determinant != 0) {
            glm::vec4& tangent = primitive.tangents[vertex];
            tangent = {unit(linear * glm::dvec3(tangent)), determinant < 0 ? -tangent.w : tangent.w};
        }
    }

    void applyTo(MorphTarget& target, std::size_t entry) const {
        if (!target.positions.empty()) target.positions[entry] = linear * glm::dvec3(target.positions[entry]);
        if (!target.normals.empty()) target.normals[entry] = forNormals * target.normals[entry];
        if (!target.tangents.empty() && growth > 0)
            target.tangents[entry] = linear * glm::dvec3(target.tangents[entry]) / growth;
    }

    glm::dmat4 matrix;
    glm::dmat3 linear{matrix};
    double determinant = glm::determinant(linear);
    double growth = std::cbrt(std::abs(determinant));
    glm::mat3 forNormals = determinant == 0 ? glm::dmat3(1) : glm::transpose(glm::inverse(linear)) * growth;
};

} // namespace

void transformPrimitive(Primitive& primitive, const glm::dmat4& matrix) {
    const VertexTransform transform(matrix);
    for (std::size_t vertex = 0; vertex < primitive.positions.size(); ++vertex) transform.applyTo(primitive, vertex);
    for (MorphTarget& target : primitive.morphTargets)
        for (std::size_t entry = 0; entry < target.entryCount(); ++entry) transform.applyTo(target, entry);
    if (transform.determinant < 0 && primitive.topology == Topology::triangles)
        for (std::size_t at = 0; at + 2 < primitive.indices.size(); at += 3)
            std::swap(primitive.indices[at + 1], primitive.indices[at + 2]);
}

void transformMesh(Mesh& mesh, const glm::dmat4& matrix) {
    if (matrix == glm::dmat4(1)) return;
    for (Primitive& primitive : mesh.primitives) transformPrimitive(primitive, matrix);
}

void transformVertices(Primitive& primitive, std::span<const glm::mat4> matrices) {
    for (std::size_t vertex = 0; vertex < matrices.size(); ++vertex)
        VertexTransform(matrices[vertex]).applyTo(primitive, vertex);
    for (MorphTarget& target : primitive.morphTargets)
        for (std::size_t entry = 0; entry < target.entryCount(); ++entry)
            VertexTransform(matrices[target.vertexOf(entry)]).applyTo(target, entry);
}

} // namespace rigscope
