#include "engine/core/parallel.h"
#include "engine/inspect/motion.h"
#include "engine/inspect/versions/steps.h"
#include "engine/model/morphs.h"
#include "engine/model/skinning.h"
#include "engine/model/triangle_tree.h"

#include <algorithm>

namespace rigscope::versions {
namespace {

using MeshDistances = std::vector<std::vector<float>>;

/// One mesh instance in its model's rest pose.
struct RestingMesh {
    RestingMesh(const Model& owner, const Pose& rest, int index)
        : model(owner), instance(index), primitives(owner.meshOf(owner.instances[index]).primitives) {
        for (const Primitive& primitive : primitives)
            deformPositions(model, model.instances[instance], primitive, rest, positions.emplace_back());
    }

    /// Points and lines count by their vertices.
    [[nodiscard]] TriangleTree surface() const {
        std::vector<Triangle> triangles;
        for (std::size_t part = 0; part < primitives.size(); ++part) {
            const std::vector<std::uint32_t>& indices = primitives[part].indices;
            const std::vector<glm::vec3>& at = positions[part];
            const std::size_t step = primitives[part].topology == Topology::triangles ? 1 : 0;
            for (std::size_t first = 0; first + 2 * step < indices.size(); first += 1 + 2 * step)
                triangles.push_back({at[indices[first]], at[indices[first + step]], at[indices[first + 2 * step]]});
        }
        return TriangleTree(std::move(triangles));
    }

    /// A vertex that no triangle uses is not seen, and so is at 0.
    [[nodiscard]] MeshDistances distancesTo(const TriangleTree& other) const {
        MeshDistances distances;
        for (std::size_t part = 0; part < primitives.size(); ++part) {
            std::vector<float>& own = distances.emplace_back(positions[part].size());
            std::vector<bool> isMeasured(own.size());
            for (const std::uint32_t vertex : primitives[part].indices) {
                if (isMeasured[vertex]) continue;
                isMeasured[vertex] = true;
                if (const float distance = other.distanceTo(positions[part][vertex]); std::isfinite(distance))
                    own[vertex] = distance;
            }
        }
        return distances;
    }

    const Model& model;
    int instance;
    const std::vector<Primitive>& primitives;
    std::vector<std::vector<glm::vec3>> positions;
};

float largestOf(const MeshDistances& distances) {
    float largest = 0;
    for (const std::vector<float>& part : distances)
        for (const float distance : part) largest = std::max(largest, distance);
    return largest;
}

bool haveSameVertices(const RestingMesh& older, const RestingMesh& newer) {
    return std::ranges::equal(older.primitives, newer.primitives, [](const Primitive& a, const Primitive& b) {
        if (a.indices != b.indices || a.positions.size() != b.positions.size()) return false;
        if (a.positions == b.positions) return true;
        // Triangles that share no vertices have the same indices in any order.
        const auto sorted = [](std::vector<glm::vec3> points) {
            std::ranges::sort(points, {}, [](const glm::vec3& point) { return std::tuple(point.x, point.y, point.z); });
            return points;
        };
        return sorted(a.positions) != sorted(b.positions);
    });
}

bool haveSameWeights(const RestingMesh& older, const RestingMesh& newer, std::span<const int> olderNodes) {
    for (int part = 0; part < std::ssize(newer.primitives); ++part)
        for (std::uint32_t vertex = 0; vertex < newer.positions[part].size(); ++vertex) {
            std::vector<BoneShare> shares = bonesOf(older.model, {older.instance, part, vertex});
            for (const auto& [node, share] : bonesOf(newer.model, {newer.instance, part, vertex})) {
                const auto was = std::ranges::find(shares, olderNodes[node], &BoneShare::node);
                (was == shares.end() ? shares.emplace_back() : *was).share -= share;
            }
            // Weights in bytes are off by that much.
            if (std::ranges::any_of(shares, [](const BoneShare& left) { return std::abs(left.share) > 0.01F; }))
                return false;
        }
    return true;
}

bool haveSameMorphs(const Primitive& a, const Primitive& b) {
    return std::ranges::equal(a.morphTargets, b.morphTargets, [&](const MorphTarget& x, const MorphTarget& y) {
        if (x == y) return true;
        std::vector<glm::vec3> apart(a.positions.size(), glm::vec3(0));
        float size = 0;
        for (const MorphTarget* target : {&x, &y})
            forEachOffset(*target, target->positions, [&](std::size_t vertex, const glm::vec3& offset) {
                apart[vertex] += target == &x ? offset : -offset;
                size = std::max(size, glm::length(offset));
            });
        return std::ranges::all_of(apart, [&](const glm::vec3& left) { return glm::length(left) <= 0.01F * size; });
    });
}

bool haveSameUvs(const Primitive& a, const Primitive& b) {
    return std::ranges::equal(a.uvSets, b.uvSets, [](const auto& x, const auto& y) {
        return std::ranges::equal(x, y, [](glm::vec2 u, glm::vec2 v) { return glm::distance(u, v) < 5e-4F; });
    });
}

bool haveSameMaterials(const RestingMesh& older, const RestingMesh& newer) {
    const auto isSameMap = [&](const Texture& a, const Texture& b) {
        if (a.image < 0 || b.image < 0) return a.image < 0 && b.image < 0;
        const Image* before = older.model.images[a.image].get();
        const Image* now = newer.model.images[b.image].get();
        return a.uvTransform == b.uvTransform && (!before || !now || before == now || *before == *now);
    };
    const auto factorsOf = [](const Material& m) {
        return std::tie(m.baseColor, m.metallic, m.roughness, m.emissive, m.alphaMode, m.doubleSided, m.unlit, m.layers,
                        m.isToon, m.toon);
    };
    return std::ranges::equal(older.primitives, newer.primitives, [&](const Primitive& a, const Primitive& b) {
        const Material& before = older.model.materialOf(a);
        const Material& now = newer.model.materialOf(b);
        return factorsOf(before) == factorsOf(now) && std::ranges::equal(before.textures, now.textures, isSameMap) &&
               std::ranges::equal(before.furtherTextures, now.furtherTextures, isSameMap);
    });
}

MeshChange compareByVertex(const RestingMesh& older, const RestingMesh& newer, VersionDiff& diff) {
    MeshDistances& distances = diff.restDistances[newer.instance];
    for (std::size_t part = 0; part < distances.size(); ++part)
        std::ranges::transform(older.positions[part], newer.positions[part], distances[part].begin(),
                               [](const glm::vec3& a, const glm::vec3& b) { return glm::distance(a, b); });
    diff.olderInstances[newer.instance] = older.instance;

    MeshChange change{newer.instance, largestOf(distances)};
    if (!haveSameWeights(older, newer, diff.olderNodes)) change.aspects.emplace_back("weights");
    if (!std::ranges::equal(older.primitives, newer.primitives, haveSameMorphs))
        change.aspects.emplace_back("morph targets");
    if (!std::ranges::equal(older.primitives, newer.primitives, haveSameUvs)) change.aspects.emplace_back("UVs");
    return change;
}

/// Both ways, since a part that was cut away leaves no vertex far from the older surface.
MeshChange compareBySurface(const RestingMesh& older, const RestingMesh& newer, VersionDiff& diff) {
    std::array<MeshDistances, 2> distances;
    parallelFor(2, [&](std::size_t way) {
        distances[way] = way == 0 ? newer.distancesTo(older.surface()) : older.distancesTo(newer.surface());
    });
    MeshChange change{newer.instance, std::max(largestOf(distances[0]), largestOf(distances[1]))};
    diff.restDistances[newer.instance] = std::move(distances[0]);

    const auto countOf = [](const RestingMesh& mesh) {
        return totalsOf(mesh.model.meshOf(mesh.model.instances[mesh.instance])).vertices;
    };
    if (countOf(older) != countOf(newer)) change.aspects.emplace_back("vertices");
    diff.leftOut.push_back(
        fmt::format("'{}' has {}, so only its surface at rest is compared, and not its weights, morph targets or UVs.",
                    newer.model.nameOf(newer.model.instances[newer.instance]),
                    change.aspects.empty() ? "its vertices in another order"
                                           : fmt::format("{} vertices instead of {}", countOf(newer), countOf(older))));
    return change;
}

} // namespace

void diffMeshes(const Model& older, const Model& newer, VersionDiff& diff, const Progress& progress) {
    const std::vector<int> partners =
        pairByName(uniqueMeshNames(older), uniqueMeshNames(newer), diff.removed.meshes, diff.added.meshes);
    diff.restDistances = valuesFor(newer);
    diff.olderInstances.assign(partners.size(), -1);
    const Pose oldRest = restPose(older.skeleton);
    const Pose newRest = restPose(newer.skeleton);
    const float rounding = roundingShare * restHeight(newer);
    for (int instance = 0; instance < std::ssize(partners) && !progress.stop.stop_requested(); ++instance) {
        if (partners[instance] < 0) continue;
        const RestingMesh before(older, oldRest, partners[instance]);
        const RestingMesh now(newer, newRest, instance);
        MeshChange change = (haveSameVertices(before, now) ? compareByVertex : compareBySurface)(before, now, diff);
        if (change.distance > rounding) change.aspects.emplace(change.aspects.begin(), "shape");
        if (!haveSameMaterials(before, now)) change.aspects.emplace_back("material");
        if (!change.aspects.empty()) diff.meshes.push_back(std::move(change));
    }
    std::ranges::stable_sort(diff.meshes, std::greater{}, &MeshChange::distance);
}

} // namespace rigscope::versions
