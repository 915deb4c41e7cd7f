#include "engine/inspect/engines/geometry.h"

#include "engine/model/skinning.h"

#include <algorithm>
#include <map>

namespace rigscope::engines {
namespace {

constexpr std::size_t weightsInSet = 4;
constexpr std::size_t shortRange = 1 << 16;
constexpr std::uint32_t byteRange = 1 << 8;

/// Which of a vertex's influences the engine keeps.
void cutInfluences(Quirks& quirks, std::vector<Influence>& influences) {
    const auto limit = static_cast<std::size_t>(quirks.engine.maxInfluences.value_or(INT_MAX));
    if (influences.size() <= limit) return;
    const auto weighsBeyond = [&](std::size_t first, std::size_t last) {
        return std::ranges::any_of(std::span(influences).subspan(first, last - first), &Influence::weight);
    };
    if (const std::size_t lastSet = influences.size() - std::min(weightsInSet, limit);
        quirks.applies(Behaviour::keepsLastWeightSet, weighsBeyond(0, lastSet))) {
        influences.erase(influences.begin(), influences.begin() + static_cast<std::ptrdiff_t>(lastSet));
    } else if (quirks.applies(Behaviour::keepsFirstWeightSets, weighsBeyond(limit, influences.size()))) {
        influences.resize(limit);
    } else if (quirks.applies(Behaviour::keepsStrongestWeights,
                              std::cmp_greater(std::ranges::count_if(influences, &Influence::weight), limit))) {
        std::ranges::stable_sort(influences, std::greater{}, [](const Influence& one) { return std::abs(one.weight); });
        influences.resize(limit);
    }
}

void misreadInfluences(Quirks& quirks, std::size_t jointCount, std::vector<Influence>& influences) {
    cutInfluences(quirks, influences);
    for (Influence& influence : influences)
        if (quirks.applies(Behaviour::byteJointIndices, influence.joint >= byteRange && influence.weight != 0))
            influence.joint %= byteRange;
    const float sum = weightSum(influences);
    if (quirks.applies(Behaviour::keepsRawWeights, std::abs(sum - 1) > 1e-4F) ||
        quirks.applies(Behaviour::losesUnweighted, sum == 0))
        influences.push_back({originJoint, 1 - sum});
    else if (quirks.applies(Behaviour::fillsFirstWeight,
                            sum == 0 && influences.front().joint != 0 && influences.front().joint < jointCount))
        influences.front().weight = 1;
}

/// Empty if the engine skins every vertex as authored.
std::optional<Primitive> withEngineWeights(Quirks& quirks, const Primitive& primitive, std::size_t jointCount) {
    Quirks own{quirks.engine, quirks.on};
    std::vector<Influence> influences;
    const auto misread = [&](std::size_t vertex) {
        influences.assign(primitive.influencesOf(vertex).begin(), primitive.influencesOf(vertex).end());
        misreadInfluences(own, jointCount, influences);
    };
    std::size_t width = 0;
    for (std::size_t vertex = 0; primitive.influencesPerVertex > 0 && vertex < primitive.positions.size(); ++vertex) {
        misread(vertex);
        width = std::max(width, influences.size());
    }
    if (own.applied.empty()) return {};
    quirks.applied.add(own.applied);
    Primitive changed = primitive;
    changed.influencesPerVertex = static_cast<int>(width);
    changed.influences.clear();
    for (std::size_t vertex = 0; vertex < primitive.positions.size(); ++vertex) {
        misread(vertex);
        influences.resize(width);
        std::ranges::copy(influences, back_inserter(changed.influences));
    }
    return changed;
}

/// Each vertex that 16 bits cannot name is drawn where the one with its lower bits is.
void wrapVertices(Primitive& primitive) {
    const auto wrap = [](auto& values, std::size_t perVertex) {
        for (std::size_t at = shortRange * perVertex; at < values.size(); ++at)
            values[at] = values[at % (shortRange * perVertex)];
    };
    wrap(primitive.positions, 1);
    wrap(primitive.normals, 1);
    wrap(primitive.influences, primitive.influencesPerVertex);
    // Those of an engine with 16-bit indices are never played, so one that is sparse may stay as it is.
    for (MorphTarget& target : primitive.morphTargets)
        if (target.vertices.empty()) wrap(target.positions, 1);
}

/// A file without indices is drawn in order, however many vertices it has.
bool needsLongIndices(const Primitive& primitive, const Storage::Geometry& stored) {
    return stored.isIndexed && !primitive.indices.empty() && std::ranges::max(primitive.indices) >= shortRange;
}

void misreadMesh(Quirks& quirks, const Model& authored, int index, std::size_t jointCount, Mesh& mesh) {
    for (int part = 0; part < std::ssize(authored.meshes[index].primitives); ++part) {
        const Primitive& primitive = authored.meshes[index].primitives[part];
        const Storage::Geometry stored = storageOf(authored).geometryOf(index, part);
        if (std::optional<Primitive> changed = withEngineWeights(quirks, primitive, jointCount))
            mesh.primitives[part] = std::move(*changed);
        if (quirks.applies(Behaviour::drawsTriangleListsOnly,
                           primitive.topology != Topology::triangles || stored.isStripOrFan) ||
            quirks.applies(Behaviour::rawIntegerPositions, stored.hasBytePositions))
            mesh.primitives[part].indices.clear();
        if (quirks.applies(Behaviour::rawIntegerPositions, stored.positionDivisor != 1))
            for (glm::vec3& position : mesh.primitives[part].positions) position *= stored.positionDivisor;
        if (quirks.has(Behaviour::shortIndices) &&
            quirks.applies(Behaviour::shortIndices, needsLongIndices(primitive, stored)))
            wrapVertices(mesh.primitives[part]);
    }
}

} // namespace

Model readGeometry(Quirks& quirks, const Model& authored) {
    Model drawn = authored.share();
    const auto alsoDraw = [&](Behaviour behaviour, const std::vector<MeshInstance>& more) {
        if (quirks.applies(behaviour, !more.empty())) std::ranges::copy(more, back_inserter(drawn.instances));
    };
    alsoDraw(Behaviour::drawsAllScenes, storageOf(authored).inOtherScenes);
    alsoDraw(Behaviour::drawsLooseNodes, storageOf(authored).inNoScene);
    // A slot without weight may name any joint, so each mesh goes with the size of its smallest skin.
    std::map<int, std::size_t> jointCounts;
    for (const MeshInstance& instance : drawn.instances) {
        std::size_t& count = jointCounts.try_emplace(instance.mesh, SIZE_MAX).first->second;
        if (instance.skin >= 0) count = std::min(count, authored.skeleton.skins()[instance.skin].joints.size());
    }
    for (const auto& [mesh, jointCount] : jointCounts)
        misreadMesh(quirks, authored, mesh, jointCount, drawn.meshes[mesh]);
    return drawn;
}

} // namespace rigscope::engines
