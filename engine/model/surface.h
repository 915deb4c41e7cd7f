#pragma once

#include "engine/model/mesh.h"

namespace rigscope {

/// A mesh as one connected surface. Vertices that only a seam or a material keeps apart are one point.
class Surface {
public:
    struct Vertex {
        int primitive = 0;
        std::uint32_t index = 0;
    };

    explicit Surface(const Mesh& mesh);

    [[nodiscard]] int size() const { return static_cast<int>(vertexStarts_.size()) - 1; }
    /// At least one. `point` must be under size(), here and below.
    [[nodiscard]] std::span<const Vertex> verticesAt(int point) const;
    /// The points that share an edge with it.
    [[nodiscard]] std::span<const int> neighboursOf(int point) const;

private:
    std::vector<Vertex> vertices_;
    std::vector<std::size_t> vertexStarts_;
    std::vector<int> neighbours_;
    std::vector<std::size_t> neighbourStarts_;
};

} // namespace rigscope
