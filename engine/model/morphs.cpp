#include "engine/model/morphs.h"

#include <algorithm>
#include <numeric>

namespace rigscope {
namespace {

/// Adds one of the source's entries to the target.
void copyEntry(const MorphTarget& from, std::size_t entry, std::uint32_t vertex, MorphTarget& into) {
    into.vertices.push_back(vertex);
    for (const auto offsets : morphArrays)
        if (!(from.*offsets).empty()) (into.*offsets).push_back((from.*offsets)[entry]);
}

void listVertices(MorphTarget& target) {
    if (!target.vertices.empty()) return;
    target.vertices.resize(target.entryCount());
    std::iota(target.vertices.begin(), target.vertices.end(), 0);
}

} // namespace

void makeSparse(MorphTarget& target) {
    const auto isRagged = [&](auto offsets) {
        return !(target.*offsets).empty() && (target.*offsets).size() != target.entryCount();
    };
    if (!target.vertices.empty() || std::ranges::any_of(morphArrays, isRagged)) return;
    MorphTarget sparse;
    for (std::uint32_t vertex = 0; vertex < target.entryCount(); ++vertex) {
        const auto moves = [&](auto offsets) {
            return !(target.*offsets).empty() && (target.*offsets)[vertex] != glm::vec3(0);
        };
        if (std::ranges::none_of(morphArrays, moves)) continue;
        if (2 * sparse.vertices.size() >= target.entryCount()) return;
        copyEntry(target, vertex, vertex, sparse);
    }
    // One entry keeps it apart from a target that has no such array at all.
    if (sparse.vertices.empty() && target.entryCount() > 0) copyEntry(target, 0, 0, sparse);
    target = std::move(sparse);
}

void makeDense(MorphTarget& target, std::size_t vertexCount) {
    if (target.vertices.empty()) return;
    for (const auto array : morphArrays) {
        std::vector<glm::vec3>* offsets = &(target.*array);
        std::vector<glm::vec3> dense(offsets->empty() ? 0 : vertexCount, glm::vec3(0));
        forEachOffset(target, *offsets, [&](std::size_t vertex, const glm::vec3& offset) { dense[vertex] = offset; });
        *offsets = std::move(dense);
    }
    target.vertices = {};
}

void applyMorphs(Primitive& primitive, std::span<const float> weights) {
    for (std::size_t target = 0; target < primitive.morphTargets.size(); ++target) {
        const MorphTarget& offsets = primitive.morphTargets[target];
        for (std::size_t entry = 0; entry < offsets.entryCount(); ++entry) {
            const std::size_t vertex = offsets.vertexOf(entry);
            if (!offsets.positions.empty()) primitive.positions[vertex] += weights[target] * offsets.positions[entry];
            if (!offsets.normals.empty() && !primitive.normals.empty())
                primitive.normals[vertex] += weights[target] * offsets.normals[entry];
        }
    }
    primitive.morphTargets.clear();
}

std::vector<MorphTarget> pickMorphs(const Primitive& primitive, std::span<const std::uint32_t> vertices) {
    constexpr std::uint32_t leftOut = UINT32_MAX;
    std::vector<std::uint32_t> placeOf(primitive.morphTargets.empty() ? 0 : primitive.positions.size(), leftOut);
    for (std::uint32_t place = 0; !placeOf.empty() && place < vertices.size(); ++place)
        placeOf[vertices[place]] = place;

    std::vector<MorphTarget> picked;
    for (const MorphTarget& target : primitive.morphTargets) {
        std::vector<std::pair<std::uint32_t, std::size_t>> entries;
        for (std::size_t entry = 0; entry < target.entryCount(); ++entry)
            if (const std::uint32_t place = placeOf[target.vertexOf(entry)]; place != leftOut)
                entries.emplace_back(place, entry);
        std::ranges::sort(entries);
        MorphTarget& part = picked.emplace_back();
        for (const auto& [place, entry] : entries) copyEntry(target, entry, place, part);
        if (entries.size() == vertices.size()) part.vertices = {};
    }
    return picked;
}

void appendMorph(MorphTarget& whole, std::size_t wholeVertexCount, MorphTarget part, std::size_t partVertexCount) {
    const bool isDense = whole.vertices.empty() && part.vertices.empty();
    listVertices(whole);
    listVertices(part);
    for (const auto offsets : morphArrays) {
        if ((whole.*offsets).empty() && (part.*offsets).empty()) continue;
        (whole.*offsets).resize(whole.vertices.size(), glm::vec3(0));
        (part.*offsets).resize(part.vertices.size(), glm::vec3(0));
        std::ranges::copy(part.*offsets, back_inserter(whole.*offsets));
    }
    for (const std::uint32_t vertex : part.vertices) whole.vertices.push_back(wholeVertexCount + vertex);
    if (isDense) makeDense(whole, wholeVertexCount + partVertexCount);
}

std::vector<Bounds> morphRanges(const Primitive& primitive) {
    std::vector<Bounds> ranges;
    ranges.reserve(primitive.positions.size());
    for (const glm::vec3& position : primitive.positions) ranges.push_back({position, position});
    for (const MorphTarget& target : primitive.morphTargets)
        forEachOffset(target, target.positions, [&](std::size_t vertex, const glm::vec3& offset) {
            ranges[vertex].min += glm::min(offset, 0.F);
            ranges[vertex].max += glm::max(offset, 0.F);
        });
    return ranges;
}

} // namespace rigscope
