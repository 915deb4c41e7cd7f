#include "engine/crowd/primitive_edits.h"

#include "engine/model/morphs.h"
#include "engine/model/skinning.h"

#include <algorithm>

namespace rigscope {
namespace {

void setInfluenceWidth(Primitive& primitive, int width) {
    if (width == primitive.influencesPerVertex) return;
    std::vector<Influence> resized(primitive.positions.size() * width);
    for (std::size_t vertex = 0; vertex < primitive.positions.size(); ++vertex)
        std::copy_n(primitive.influencesOf(vertex).begin(), std::min(width, primitive.influencesPerVertex),
                    &resized[vertex * width]);
    primitive.influences = std::move(resized);
    primitive.influencesPerVertex = width;
}

} // namespace

void compactInfluences(Primitive& primitive, int most) {
    int width = 1;
    std::vector<Influence> sorted(primitive.influencesPerVertex);
    for (std::size_t vertex = 0; vertex < primitive.positions.size(); ++vertex) {
        const std::span own = std::span(primitive.influences).subspan(vertex * sorted.size(), sorted.size());
        normalizeInfluences(own, sorted);
        if (most < std::ssize(sorted)) std::fill(sorted.begin() + most, sorted.end(), Influence());
        normalizeInfluences(sorted, own);
        width = std::max(width, static_cast<int>(own.size() - std::ranges::count(own, 0.F, &Influence::weight)));
    }
    setInfluenceWidth(primitive, width);
}

void appendPrimitive(Primitive& whole, const Primitive& part) {
    const std::size_t before = whole.positions.size();
    const std::size_t after = before + part.positions.size();
    const auto append = [&]<typename Value>(std::vector<Value>& to, const std::vector<Value>& from, float filler) {
        if (to.empty() && from.empty()) return;
        to.resize(before, Value(filler));
        to.insert(to.end(), from.begin(), from.end());
        to.resize(after, Value(filler));
    };

    setInfluenceWidth(whole, std::max(whole.influencesPerVertex, part.influencesPerVertex));
    whole.influences.resize(after * whole.influencesPerVertex);
    for (std::size_t vertex = 0; vertex < part.positions.size(); ++vertex)
        std::ranges::copy(part.influencesOf(vertex), &whole.influences[(before + vertex) * whole.influencesPerVertex]);

    for (const std::uint32_t index : part.indices) whole.indices.push_back(before + index);
    append(whole.positions, part.positions, 0);
    append(whole.normals, part.normals, 0);
    append(whole.tangents, part.tangents, 0);
    append(whole.colors, part.colors, 1);
    whole.uvSets.resize(std::max(whole.uvSets.size(), part.uvSets.size()));
    for (std::size_t set = 0; set < whole.uvSets.size(); ++set)
        append(whole.uvSets[set], set < part.uvSets.size() ? part.uvSets[set] : std::vector<glm::vec2>(), 0);
    for (std::size_t target = 0; target < part.morphTargets.size(); ++target)
        appendMorph(whole.morphTargets[target], before, part.morphTargets[target], part.positions.size());
}

Primitive withIndices(const Primitive& primitive, std::span<const std::uint32_t> indices) {
    Primitive kept{.topology = primitive.topology,
                   .influencesPerVertex = primitive.influencesPerVertex,
                   .material = primitive.material};
    std::vector<std::uint32_t> used;
    std::vector<std::optional<std::uint32_t>> placeOf(primitive.positions.size());
    for (const std::uint32_t index : indices) {
        if (!placeOf[index]) {
            placeOf[index] = used.size();
            used.push_back(index);
        }
        kept.indices.push_back(placeOf[index].value_or(0));
    }

    const auto picked = [&]<typename Value>(const std::vector<Value>& values) {
        std::vector<Value> chosen(values.empty() ? 0 : used.size());
        for (std::size_t i = 0; i < chosen.size(); ++i) chosen[i] = values[used[i]];
        return chosen;
    };
    kept.positions = picked(primitive.positions);
    kept.normals = picked(primitive.normals);
    kept.tangents = picked(primitive.tangents);
    kept.colors = picked(primitive.colors);
    std::ranges::transform(primitive.uvSets, std::back_inserter(kept.uvSets), picked);
    kept.morphTargets = pickMorphs(primitive, used);
    for (const std::uint32_t vertex : used)
        std::ranges::copy(primitive.influencesOf(vertex), std::back_inserter(kept.influences));
    return kept;
}

void smoothNormals(Primitive& triangles) {
    std::vector<glm::dvec3> sums(triangles.positions.size(), glm::dvec3(0));
    for (std::size_t first = 0; first + 2 < triangles.indices.size(); first += 3) {
        const auto corner = [&](int i) { return glm::dvec3(triangles.positions[triangles.indices[first + i]]); };
        for (int i = 0; i < 3; ++i)
            sums[triangles.indices[first + i]] += glm::cross(corner(1) - corner(0), corner(2) - corner(0));
    }
    triangles.normals.clear();
    for (const glm::dvec3& sum : sums)
        triangles.normals.emplace_back(glm::length(sum) > 0 ? glm::normalize(sum) : glm::dvec3(0, 1, 0));
}

} // namespace rigscope
