#include "engine/inspect/weight_faults.h"

#include "engine/model/hierarchy.h"
#include "engine/model/skinning.h"
#include "engine/model/surface.h"

#include <algorithm>
#include <set>

namespace rigscope {
namespace {

/// Looks for stray weights in one skinned mesh, in the bind pose.
class StraySearch {
public:
    StraySearch(const Model& model, int instance, const Pose& bind, float height)
        : model_(model), instance_(instance), mesh_(model.meshOf(model.instances[instance])),
          joints_(model.skeleton.skins()[model.instances[instance].skin].joints), bind_(bind),
          palette_(paletteOf(model.skeleton, bind, model.instances[instance].skin)), height_(height),
          children_(childrenOf(model.skeleton.nodes())) {}

    void addPatches(std::vector<StrayPatch>& patches) const {
        // Most meshes have no weight far from its bone, and need no surface built.
        if (!hasFarWeights()) return;
        const Surface surface(mesh_);
        std::vector<std::vector<std::uint32_t>> seen(surface.size()); // For each point, the joints whose patch has it.
        for (int point = 0; point < surface.size(); ++point)
            for (const Surface::Vertex& vertex : surface.verticesAt(point))
                for (const auto& [joint, weight] : influencesOf(vertex)) {
                    if (weight < leastWeight || std::ranges::count(seen[point], joint) > 0 || !isFar(vertex, joint))
                        continue;
                    const std::vector<int> patch = patchAround(surface, point, joint, seen);
                    if (isStray(surface, patch, joint))
                        patches.push_back({joints_[joint], verticesOf(surface, patch, joint)});
                }
    }

private:
    static constexpr float leastWeight = 0.03F;
    static constexpr float farShare = 0.2F; ///< Of the height.
    static constexpr int fewestHops = 4;

    [[nodiscard]] std::span<const Influence> influencesOf(const Surface::Vertex& vertex) const {
        return mesh_.primitives[vertex.primitive].influencesOf(vertex.index);
    }

    [[nodiscard]] bool follows(const Surface::Vertex& vertex, std::uint32_t joint) const {
        return std::ranges::any_of(influencesOf(vertex),
                                   [&](const Influence& one) { return one.joint == joint && one.weight > 0; });
    }

    /// To the nearest of the lines from the joint to its children.
    [[nodiscard]] float distanceTo(const Surface::Vertex& vertex, std::uint32_t joint) const {
        const glm::vec3 start = originOf(bind_.model[joints_[joint]]);
        const glm::vec3 offset =
            transformPoint(palette_[joint], mesh_.primitives[vertex.primitive].positions[vertex.index]) - start;
        float nearest = glm::length(offset);
        for (const int child : children_[joints_[joint]])
            nearest = std::min(
                nearest, glm::distance(offset, nearestOnSegment({}, originOf(bind_.model[child]) - start, offset)));
        return nearest;
    }

    [[nodiscard]] bool isFar(const Surface::Vertex& vertex, std::uint32_t joint) const {
        return distanceTo(vertex, joint) > farShare * height_ &&
               model_.skeleton.node(joints_[joint]).name != neutralBoneName;
    }

    [[nodiscard]] bool hasFarWeights() const {
        for (int part = 0; part < std::ssize(mesh_.primitives); ++part)
            for (std::uint32_t index = 0; index < mesh_.primitives[part].positions.size(); ++index)
                for (const auto& [joint, weight] : influencesOf({part, index}))
                    if (weight >= leastWeight && isFar({part, index}, joint)) return true;
        return false;
    }

    [[nodiscard]] int hopsBetween(int a, int b) const {
        int hops = 0;
        for (; a != b; ++hops) {
            int& lower = a > b ? a : b;
            lower = model_.skeleton.visibleParent(lower);
        }
        return hops;
    }

    [[nodiscard]] std::vector<int> patchAround(const Surface& surface, int start, std::uint32_t joint,
                                               std::vector<std::vector<std::uint32_t>>& seen) const {
        std::vector<int> patch{start};
        seen[start].push_back(joint);
        for (std::size_t next = 0; next < patch.size(); ++next)
            for (const int neighbour : surface.neighboursOf(patch[next])) {
                if (std::ranges::count(seen[neighbour], joint) > 0 ||
                    std::ranges::none_of(surface.verticesAt(neighbour),
                                         [&](const Surface::Vertex& vertex) { return follows(vertex, joint); }))
                    continue;
                seen[neighbour].push_back(joint);
                patch.push_back(neighbour);
            }
        std::ranges::sort(patch);
        return patch;
    }

    [[nodiscard]] bool isStray(const Surface& surface, const std::vector<int>& patch, std::uint32_t joint) const {
        if (std::ssize(patch) > std::max(surface.size() / 20, 8)) return false;
        bool hasBorder = false;
        for (const int point : patch) {
            const Surface::Vertex inside = surface.verticesAt(point)[0];
            if (!isFar(inside, joint)) return false;
            for (const int neighbour : surface.neighboursOf(point)) {
                const std::span<const Influence> theirs = influencesOf(surface.verticesAt(neighbour)[0]);
                if (std::ranges::binary_search(patch, neighbour) || weightSum(theirs) <= 0) continue;
                const std::uint32_t usual = mainJointOf(theirs);
                if (hopsBetween(joints_[usual], joints_[joint]) < fewestHops ||
                    distanceTo(inside, joint) < 2 * distanceTo(inside, usual))
                    return false;
                hasBorder = true;
            }
        }
        return hasBorder;
    }

    [[nodiscard]] std::vector<VertexSet> verticesOf(const Surface& surface, const std::vector<int>& patch,
                                                    std::uint32_t joint) const {
        std::map<int, std::vector<std::uint32_t>> byPrimitive;
        for (const int point : patch)
            for (const Surface::Vertex& vertex : surface.verticesAt(point))
                if (follows(vertex, joint)) byPrimitive[vertex.primitive].push_back(vertex.index);
        std::vector<VertexSet> sets;
        sets.reserve(byPrimitive.size());
        for (auto& [primitive, vertices] : byPrimitive) sets.push_back({instance_, primitive, std::move(vertices)});
        return sets;
    }

    const Model& model_;
    int instance_;
    const Mesh& mesh_;
    const std::vector<int>& joints_;
    const Pose& bind_;
    std::span<const glm::mat4> palette_;
    float height_;
    std::vector<std::vector<int>> children_;
};

} // namespace

std::vector<VertexSet> findUnweightedVertices(const Model& model) {
    const int neutral = model.skeleton.find(neutralBoneName).value_or(noNode);
    std::vector<VertexSet> sets;
    forEachPrimitive(model, [&](const MeshInstance& instance, const Primitive& primitive, PrimitiveId id) {
        VertexSet set{id.instance, id.primitive};
        for (std::uint32_t vertex = 0; instance.skins(primitive) && vertex < primitive.positions.size(); ++vertex) {
            float painted = 0;
            for (const auto& [joint, weight] : primitive.influencesOf(vertex))
                if (weight != 0 && model.skeleton.skins()[instance.skin].joints[joint] != neutral) painted += weight;
            if (painted <= 0) set.vertices.push_back(vertex);
        }
        if (!set.vertices.empty()) sets.push_back(std::move(set));
    });
    return sets;
}

std::vector<StrayPatch> findStrayWeights(const Model& model, float height) {
    Pose bind;
    evaluateBindPose(model.skeleton, bind);
    std::vector<StrayPatch> patches;
    for (int instance = 0; instance < std::ssize(model.instances); ++instance)
        if (const int skin = model.instances[instance].skin; skin >= 0)
            StraySearch(model, instance, bind, height).addPatches(patches);
    return patches;
}

} // namespace rigscope
