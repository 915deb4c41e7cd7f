#include "engine/model/surface.h"

#include <algorithm>
#include <numeric>

namespace rigscope {

Surface::Surface(const Mesh& mesh) {
    std::vector<std::vector<int>> pointOf;
    for (const Primitive& primitive : mesh.primitives) {
        for (std::uint32_t index = 0; index < primitive.positions.size(); ++index)
            vertices_.push_back({static_cast<int>(pointOf.size()), index});
        pointOf.emplace_back(primitive.positions.size());
    }
    const auto placeOf = [&](const Vertex& vertex) {
        const glm::vec3& position = mesh.primitives[vertex.primitive].positions[vertex.index];
        return std::tuple(position.x, position.y, position.z);
    };
    std::ranges::stable_sort(vertices_, {}, placeOf);
    for (std::size_t at = 0; at < vertices_.size(); ++at) {
        if (at == 0 || placeOf(vertices_[at]) != placeOf(vertices_[at - 1])) vertexStarts_.push_back(at);
        pointOf[vertices_[at].primitive][vertices_[at].index] = size();
    }
    vertexStarts_.push_back(vertices_.size());

    std::vector<std::pair<int, int>> edges;
    for (std::size_t part = 0; part < mesh.primitives.size(); ++part) {
        const std::vector<std::uint32_t>& indices = mesh.primitives[part].indices;
        if (mesh.primitives[part].topology != Topology::triangles) continue;
        for (std::size_t corner = 0; corner < indices.size() / 3 * 3; ++corner) {
            const int from = pointOf[part][indices[corner]];
            const int to = pointOf[part][indices[corner / 3 * 3 + (corner + 1) % 3]];
            if (from != to) edges.insert(edges.end(), {{from, to}, {to, from}});
        }
    }
    std::ranges::sort(edges);
    edges.erase(std::ranges::unique(edges).begin(), edges.end());
    neighbourStarts_.resize(vertexStarts_.size());
    for (const auto& [from, to] : edges) {
        neighbours_.push_back(to);
        ++neighbourStarts_[from + 1];
    }
    std::partial_sum(neighbourStarts_.begin(), neighbourStarts_.end(), neighbourStarts_.begin());
}

std::span<const Surface::Vertex> Surface::verticesAt(int point) const {
    return std::span(vertices_).subspan(vertexStarts_[point], vertexStarts_[point + 1] - vertexStarts_[point]);
}

std::span<const int> Surface::neighboursOf(int point) const {
    return std::span(neighbours_)
        .subspan(neighbourStarts_[point], neighbourStarts_[point + 1] - neighbourStarts_[point]);
}

} // namespace rigscope
