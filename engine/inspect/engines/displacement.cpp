#include "engine/inspect/engines/displacement.h"

#include "engine/inspect/motion.h"
#include "engine/model/bounds.h"
#include "engine/model/morphs.h"
#include "engine/model/skinning.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace rigscope::engines {
namespace {

float distanceOrLost(const glm::vec3& a, const glm::vec3& b) {
    const float distance = glm::distance(a, b);
    return std::isfinite(distance) ? distance : lostDistance;
}

int moverOf(const Model& model, PrimitiveId id, std::size_t vertex) {
    const MeshInstance& instance = model.instances[id.instance];
    return rigscope::moverOf(model, instance, model.meshOf(instance).primitives[id.primitive], vertex);
}

float shareOf(const Primitive& primitive, std::size_t vertex, std::uint32_t joint) {
    float share = 0;
    for (const Influence& influence : primitive.influencesOf(vertex))
        if (influence.joint == joint) share += influence.weight;
    const float sum = weightSum(primitive.influencesOf(vertex));
    return sum > 0 ? share / sum : 0;
}

/// Keeps the best vertex for each of many purposes.
class Contest {
public:
    void enter(std::size_t purpose, std::size_t vertex, float score) {
        if (purpose >= best_.size()) best_.resize(purpose + 1, {std::numeric_limits<float>::lowest(), SIZE_MAX});
        if (score > best_[purpose].first) best_[purpose] = {score, vertex};
    }

    void addWinners(std::set<std::size_t>& vertices) const {
        for (const auto& [score, vertex] : best_)
            if (vertex != SIZE_MAX) vertices.insert(vertex);
    }

private:
    std::vector<std::pair<float, std::size_t>> best_;
};

std::set<std::size_t> probesOf(const Primitive& authored, const Primitive& drawn) {
    Contest outermost;
    Contest heaviest;
    Contest changed;
    Contest morphed;
    for (std::size_t vertex = 0; vertex < authored.positions.size(); ++vertex) {
        const std::size_t main = mainJointOf(authored.influencesOf(vertex));
        for (int side = 0; side < 6; ++side)
            outermost.enter(main * 6 + side, vertex,
                            authored.positions[vertex][side / 2] * (side % 2 == 0 ? 1.F : -1.F));
        for (const auto& [joint, weight] : authored.influencesOf(vertex))
            if (weight != 0) heaviest.enter(joint, vertex, weight);
        if (&authored == &drawn) continue;
        changed.enter(0, vertex, glm::distance(authored.positions[vertex], drawn.positions[vertex]));
        for (const Primitive* primitive : {&authored, &drawn})
            for (const auto& [joint, weight] : primitive->influencesOf(vertex))
                if (weight != 0)
                    changed.enter(joint + 1, vertex,
                                  std::abs(shareOf(authored, vertex, joint) - shareOf(drawn, vertex, joint)));
    }
    for (std::size_t index = 0; const MorphTarget& target : authored.morphTargets) {
        forEachOffset(target, target.positions, [&](std::size_t vertex, const glm::vec3& offset) {
            morphed.enter(index, vertex, glm::length(offset));
        });
        ++index;
    }
    std::set<std::size_t> vertices;
    for (const Contest* contest : {&outermost, &heaviest, &changed, &morphed}) contest->addWinners(vertices);
    return vertices;
}

Primitive thinned(const Primitive& primitive, const std::set<std::size_t>& vertices) {
    Primitive thin{.topology = Topology::points, .influencesPerVertex = primitive.influencesPerVertex};
    thin.indices.resize(primitive.indices.empty() ? 0 : vertices.size());
    std::iota(thin.indices.begin(), thin.indices.end(), 0);
    thin.morphTargets = pickMorphs(primitive, std::vector<std::uint32_t>(vertices.begin(), vertices.end()));
    for (const std::size_t vertex : vertices) {
        thin.positions.push_back(primitive.positions[vertex]);
        std::ranges::copy(primitive.influencesOf(vertex), back_inserter(thin.influences));
    }
    return thin;
}

} // namespace

float sizeOf(const Model& model) {
    const float size = glm::length(poseBounds(model, restPose(model.skeleton)).size());
    return size > 0 && std::isfinite(size) ? size : restHeight(model);
}

void forEachDisplacement(const Posed& authored, const Posed& drawn,
                         const std::function<void(PrimitiveId, std::span<const float> distances)>& visit) {
    thread_local std::vector<glm::vec3> meant;
    thread_local std::vector<glm::vec3> got;
    thread_local std::vector<float> distances;
    forEachPrimitive(drawn.model, [&](const MeshInstance& instance, const Primitive& primitive, PrimitiveId id) {
        const bool isExtra = id.instance >= std::ssize(authored.model.instances);
        const Primitive& original = authored.model.meshes[instance.mesh].primitives[id.primitive];
        if (original.indices.empty() || (isExtra && primitive.indices.empty())) return;
        deformPositions(authored.model,
                        isExtra ? MeshInstance{instance.node, instance.mesh} : authored.model.instances[id.instance],
                        original, authored.pose, meant);
        distances.resize(meant.size());
        if (isExtra || primitive.indices.empty()) {
            Bounds box;
            for (const glm::vec3& position : meant) box.add(position);
            std::ranges::fill(distances, distanceOrLost(box.min, box.max));
        } else {
            deformPositions(drawn.model, instance, primitive, drawn.pose, got);
            std::ranges::transform(meant, got, distances.begin(), distanceOrLost);
        }
        visit(id, distances);
    });
}

Displacement largestDisplacement(const Posed& authored, const Posed& drawn) {
    Displacement largest;
    forEachDisplacement(authored, drawn, [&](PrimitiveId id, std::span<const float> distances) {
        const auto furthest = std::ranges::max_element(distances);
        if (furthest == distances.end() || *furthest <= largest.distance) return;
        const bool isExtra = id.instance >= std::ssize(authored.model.instances);
        largest = {*furthest, isExtra ? drawn.model.instances[id.instance].node
                                      : moverOf(authored.model, id, furthest - distances.begin())};
    });
    for (int node = 0; drawn.model.instances.empty() && node < authored.model.skeleton.size(); ++node)
        if (const float distance =
                distanceOrLost(originOf(authored.pose.model[node]), originOf(drawn.pose.model[node]));
            distance > largest.distance &&
            (authored.model.skeleton.isJoint(node) || authored.model.skeleton.skins().empty()))
            largest = {distance, node};
    return largest;
}

Probes::Probes(const Model& authoredModel, const Model& drawnModel)
    : authored{.skeleton = authoredModel.skeleton, .instances = authoredModel.instances},
      drawn{.skeleton = drawnModel.skeleton, .instances = drawnModel.instances} {
    authored.meshes.resize(authoredModel.meshes.size());
    drawn.meshes.resize(drawnModel.meshes.size());
    for (const MeshInstance& instance : drawnModel.instances) {
        const Mesh& whole = authoredModel.meshOf(instance);
        for (std::size_t part = drawn.meshOf(instance).primitives.size(); part < whole.primitives.size(); ++part) {
            const Primitive& read = drawnModel.meshOf(instance).primitives[part];
            const std::set<std::size_t> vertices = probesOf(whole.primitives[part], read);
            authored.meshes[instance.mesh].primitives.push_back(thinned(whole.primitives[part], vertices));
            drawn.meshes[instance.mesh].primitives.push_back(thinned(read, vertices));
        }
    }
}

} // namespace rigscope::engines
