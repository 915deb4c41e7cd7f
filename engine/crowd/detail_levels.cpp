#include "engine/crowd/detail_levels.h"

#include "engine/crowd/far_colors.h"
#include "engine/crowd/primitive_edits.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <map>
#include <numeric>

namespace rigscope {
namespace {

using Indices = std::vector<std::uint32_t>;

/// For each vertex, the first one at its position.
Indices firstAtPosition(std::span<const glm::vec3> positions) {
    // meshoptimizer takes the list for triangles, which changes nothing but its length.
    Indices first((positions.size() + 2) / 3 * 3);
    std::iota(first.begin(), first.begin() + std::ssize(positions), 0);
    meshopt_generateShadowIndexBuffer(first.data(), first.data(), first.size(), positions.data(), positions.size(),
                                      sizeof(glm::vec3), sizeof(glm::vec3));
    return first;
}

/// The triangles in groups that hang together.
std::map<std::uint32_t, Indices> connectedPieces(std::span<const std::uint32_t> triangles, Indices leader) {
    const auto leaderOf = [&](std::uint32_t vertex) {
        while (leader[vertex] != vertex) vertex = leader[vertex] = leader[leader[vertex]];
        return vertex;
    };
    for (std::size_t corner = 0; corner < triangles.size(); ++corner)
        leader[leaderOf(triangles[corner])] = leaderOf(triangles[corner / 3 * 3]);
    std::map<std::uint32_t, Indices> pieces;
    for (const std::uint32_t vertex : triangles) pieces[leaderOf(vertex)].push_back(vertex);
    return pieces;
}

float areaOf(std::span<const std::uint32_t> triangles, std::span<const glm::vec3> positions) {
    float area = 0;
    for (std::size_t first = 0; first < triangles.size(); first += 3) {
        const auto edge = [&](int corner) {
            return positions[triangles[first + corner]] - positions[triangles[first]];
        };
        area += glm::length(glm::cross(edge(1), edge(2))) / 2;
    }
    return area;
}

Indices simplified(Indices triangles, std::span<const glm::vec3> positions, float error, bool mayCluster) {
    // meshoptimizer takes two vertices at one position for a seam even if only one is used, so it gets only those used.
    Indices used = triangles;
    std::ranges::sort(used);
    used.erase(std::ranges::unique(used).begin(), used.end());
    std::vector<glm::vec3> points(used.size());
    std::ranges::transform(used, points.begin(), [&](std::uint32_t vertex) { return positions[vertex]; });
    if (points.empty() || !isFinite(std::span(&points[0].x, 3 * points.size()))) return triangles;
    const float scale = meshopt_simplifyScale(&points[0].x, points.size(), sizeof(glm::vec3));
    if (scale <= 0 || !std::isfinite(scale)) return triangles;
    for (std::uint32_t& index : triangles) index = std::ranges::lower_bound(used, index) - used.begin();

    const float share = std::min(error / scale, 1.F);
    Indices fewer(triangles.size());
    fewer.resize(meshopt_simplify(fewer.data(), triangles.data(), triangles.size(), &points[0].x, points.size(),
                                  sizeof(glm::vec3), 0, share, 0, nullptr));
    if (mayCluster) {
        // Collapsing edges stalls on tangled topology, which clustering ignores.
        Indices clustered(triangles.size());
        clustered.resize(meshopt_simplifySloppy(clustered.data(), triangles.data(), triangles.size(), &points[0].x,
                                                points.size(), sizeof(glm::vec3), 0, share, nullptr));
        if (2 * clustered.size() < fewer.size()) fewer = clustered;
    }
    meshopt_optimizeVertexCache(fewer.data(), fewer.data(), fewer.size(), points.size());
    for (std::uint32_t& index : fewer) index = used[index];
    return fewer;
}

} // namespace

Simplifier::Simplifier(const Primitive& primitive, std::vector<glm::vec3> posed)
    : primitive_(primitive), posed_(std::move(posed)), firstThere_(firstAtPosition(posed_)) {
    if (primitive.topology != Topology::triangles) return;
    for (auto& [leader, indices] : connectedPieces(primitive.indices, firstThere_)) {
        const float area = areaOf(indices, posed_);
        pieces_.push_back({std::move(indices), area});
    }
}

std::vector<std::uint32_t> Simplifier::simplify(float error) {
    // Its error is a mean, by which a thin limb may vanish whole. So a piece that would be missed keeps half its area.
    constexpr float leastArea = 0.5F;
    constexpr int attempts = 4;
    Indices all;
    for (Piece& piece : pieces_) {
        const bool wouldBeMissed = piece.fullArea > 2 * error * error;
        for (int attempt = 0; attempt < attempts; ++attempt) {
            Indices fewer = simplified(piece.indices, posed_, error * std::pow(0.6F, static_cast<float>(attempt)),
                                       !welded_.empty());
            if (wouldBeMissed && areaOf(fewer, posed_) < leastArea * piece.fullArea) continue;
            piece.indices = std::move(fewer);
            break;
        }
        all.insert(all.end(), piece.indices.begin(), piece.indices.end());
    }
    return all;
}

Primitive Simplifier::nearLevel(float error) {
    return primitive_.topology == Topology::triangles ? withIndices(primitive_, simplify(error)) : primitive_;
}

Primitive Simplifier::farLevel(float error, const Model& model) {
    if (welded_.empty()) {
        const auto weld = [this](std::uint32_t& index) { index = firstThere_[index]; };
        welded_ = primitive_.indices;
        std::ranges::for_each(welded_, weld);
        for (Piece& piece : pieces_) std::ranges::for_each(piece.indices, weld);
    }
    const Indices kept = simplify(error);

    Primitive plain = primitive_;
    plain.colors = farColors(model, primitive_, welded_, kept);
    plain.uvSets.clear();
    plain.tangents.clear();
    plain = withIndices(plain, kept);
    smoothNormals(plain);
    compactInfluences(plain, 2);
    return plain;
}

} // namespace rigscope
