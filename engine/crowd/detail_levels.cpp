#include "engine/crowd/detail_levels.h"

#include "engine/crowd/far_colors.h"
#include "engine/crowd/primitive_edits.h"

#include <meshoptimizer.h>

#include <numeric>

namespace rigscope {

Simplifier::Simplifier(const Primitive& primitive, std::vector<glm::vec3> posed)
    : primitive_(primitive), posed_(std::move(posed)), indices_(primitive.indices) {}

void Simplifier::simplify(float error) {
    // meshoptimizer takes two vertices at one position for a seam even if only one is used, so it gets only those used.
    std::vector<std::uint32_t> used = indices_;
    std::ranges::sort(used);
    used.erase(std::ranges::unique(used).begin(), used.end());
    std::vector<glm::vec3> points(used.size());
    std::ranges::transform(used, points.begin(), [this](std::uint32_t vertex) { return posed_[vertex]; });
    if (points.empty() || !isFinite(std::span(&points[0].x, 3 * points.size()))) return;
    const float scale = meshopt_simplifyScale(&points[0].x, points.size(), sizeof(glm::vec3));
    if (scale <= 0 || !std::isfinite(scale)) return;
    for (std::uint32_t& index : indices_) index = std::ranges::lower_bound(used, index) - used.begin();

    const float share = std::min(error / scale, 1.F);
    std::vector<std::uint32_t> fewer(indices_.size());
    fewer.resize(meshopt_simplify(fewer.data(), indices_.data(), indices_.size(), &points[0].x, points.size(),
                                  sizeof(glm::vec3), 0, share, 0, nullptr));
    if (!welded_.empty()) {
        // Collapsing edges stalls on tangled topology, which clustering ignores.
        indices_.resize(meshopt_simplifySloppy(indices_.data(), indices_.data(), indices_.size(), &points[0].x,
                                               points.size(), sizeof(glm::vec3), 0, share, nullptr));
        if (!indices_.empty() && 2 * indices_.size() < fewer.size()) fewer = indices_;
    }
    meshopt_optimizeVertexCache(fewer.data(), fewer.data(), fewer.size(), points.size());
    for (std::uint32_t& index : fewer) index = used[index];
    indices_ = std::move(fewer);
}

Primitive Simplifier::nearLevel(float error) {
    if (primitive_.topology != Topology::triangles) return primitive_;
    simplify(error);
    return withIndices(primitive_, indices_);
}

Primitive Simplifier::farLevel(float error, const Model& model) {
    if (primitive_.topology != Topology::triangles) return primitive_;
    if (welded_.empty()) {
        std::vector<std::uint32_t> firstThere(posed_.size());
        std::iota(firstThere.begin(), firstThere.end(), 0);
        // It takes the list for triangles, which changes nothing but its length.
        firstThere.resize((firstThere.size() + 2) / 3 * 3);
        meshopt_generateShadowIndexBuffer(firstThere.data(), firstThere.data(), firstThere.size(), posed_.data(),
                                          posed_.size(), sizeof(glm::vec3), sizeof(glm::vec3));
        welded_ = primitive_.indices;
        for (std::vector<std::uint32_t>* indices : {&welded_, &indices_})
            for (std::uint32_t& index : *indices) index = firstThere[index];
    }
    simplify(error);

    Primitive plain = primitive_;
    plain.colors = farColors(model, primitive_, welded_, indices_);
    plain.uvSets.clear();
    plain.tangents.clear();
    plain = withIndices(plain, indices_);
    smoothNormals(plain);
    compactInfluences(plain, 2);
    return plain;
}

} // namespace rigscope
