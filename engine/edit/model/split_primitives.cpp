#include "engine/edit/model_edits.h"
#include "engine/edit/rework.h"
#include "engine/model/morphs.h"

#include <algorithm>
#include <unordered_map>

namespace rigscope {
namespace {

Primitive partOf(const Primitive& whole, const std::vector<std::uint32_t>& vertices,
                 std::vector<std::uint32_t> indices) {
    const auto pick = [&]<typename T>(const std::vector<T>& all, std::size_t width = 1) {
        std::vector<T> some;
        for (const std::uint32_t vertex : vertices)
            if (!all.empty()) std::copy_n(&all[vertex * width], width, back_inserter(some));
        return some;
    };
    Primitive part{whole.topology,      std::move(indices),   pick(whole.positions),
                   pick(whole.normals), pick(whole.tangents), pick(whole.colors)};
    for (const std::vector<glm::vec2>& uvs : whole.uvSets) part.uvSets.push_back(pick(uvs));
    part.influencesPerVertex = whole.influencesPerVertex;
    part.influences = pick(whole.influences, whole.influencesPerVertex);
    part.morphTargets = pickMorphs(whole, vertices);
    part.material = whole.material;
    part.variantMaterials = whole.variantMaterials;
    part.dualQuaternionShares = pick(whole.dualQuaternionShares);
    part.origin = whole.origin;
    part.origin.vertices = whole.origin.vertices.empty() ? vertices : pick(whole.origin.vertices);
    return part;
}

void addParts(const Primitive& whole, std::size_t most, std::vector<Primitive>& parts) {
    const std::size_t corners = static_cast<std::size_t>(whole.topology) + 1;
    std::unordered_map<std::uint32_t, std::uint32_t> newIndex;
    std::vector<std::uint32_t> vertices;
    std::vector<std::uint32_t> indices;
    for (std::size_t first = 0; first + corners <= whole.indices.size(); first += corners) {
        if (vertices.size() + corners > most) {
            parts.push_back(partOf(whole, std::exchange(vertices, {}), std::exchange(indices, {})));
            newIndex.clear();
        }
        for (const std::uint32_t old : std::span(whole.indices).subspan(first, corners)) {
            const auto [entry, isNew] = newIndex.emplace(old, vertices.size());
            if (isNew) vertices.push_back(old);
            indices.push_back(entry->second);
        }
    }
    if (!indices.empty()) parts.push_back(partOf(whole, vertices, std::move(indices)));
}

} // namespace

Result<Model> applyEdit(const SplitPrimitives& edit, const Model& model) {
    if (edit.mostVertices < 3) return fail("a part needs room for one triangle");
    const auto isTooLarge = [&](const Primitive& primitive) {
        return std::ssize(primitive.positions) > edit.mostVertices;
    };
    edits::Rework rework(model);
    for (int instance = 0; instance < std::ssize(model.instances); ++instance) {
        if (std::ranges::none_of(model.meshOf(model.instances[instance]).primitives, isTooLarge)) continue;
        Mesh& mesh = rework.ownMesh(instance);
        std::vector<Primitive> parts;
        for (Primitive& primitive : mesh.primitives)
            if (isTooLarge(primitive))
                addParts(primitive, edit.mostVertices, parts);
            else
                parts.push_back(std::move(primitive));
        mesh.primitives = std::move(parts);
    }
    return std::move(rework).finish();
}

} // namespace rigscope
