#include "engine/edit/model/influences.h"
#include "engine/edit/model_edits.h"
#include "engine/edit/rework.h"
#include "engine/inspect/motion.h"
#include "engine/inspect/weight_faults.h"
#include "engine/model/skinning.h"
#include "engine/model/surface.h"

#include <algorithm>

namespace rigscope {
namespace {

/// Spreads weights over one mesh, from the vertices that have some to those that have none.
class WeightFlood {
public:
    WeightFlood(const edits::Rework& rework, int instance, const Mesh& mesh)
        : rework_(rework), instance_(rework.instances[instance]), mesh_(mesh), surface_(mesh),
          weights_(surface_.size()) {
        std::vector<int> front;
        for (int point = 0; point < surface_.size(); ++point) {
            for (const auto& [primitive, index] : surface_.verticesAt(point))
                if (weights_[point].empty())
                    weights_[point] = edits::tidied(mesh.primitives[primitive].influencesOf(index));
            if (!weights_[point].empty()) front.push_back(point);
        }
        const std::vector<int> painted = front;
        spreadFrom(std::move(front));
        // A loose part, such as a button, moves as one.
        for (int point = 0; point < surface_.size(); ++point)
            if (weights_[point].empty()) {
                weights_[point] = nearestWeights(point, painted);
                spreadFrom({point});
            }
    }

    void applyTo(Mesh& mesh) const {
        std::map<std::pair<int, std::uint32_t>, int> filled;
        for (int point = 0; point < surface_.size(); ++point)
            for (const auto& [primitive, index] : surface_.verticesAt(point))
                if (weightSum(mesh.primitives[primitive].influencesOf(index)) <= 0) filled[{primitive, index}] = point;
        for (int part = 0; part < std::ssize(mesh.primitives); ++part)
            if (Primitive& primitive = mesh.primitives[part]; primitive.influencesPerVertex > 0)
                edits::replaceInfluences(primitive, [&](std::uint32_t vertex) {
                    const auto found = filled.find({part, vertex});
                    return found == filled.end() ? edits::tidied(primitive.influencesOf(vertex))
                                                 : weights_[found->second];
                });
    }

private:
    [[nodiscard]] glm::vec3 positionOf(int point) const {
        const auto [primitive, index] = surface_.verticesAt(point)[0];
        return mesh_.primitives[primitive].positions[index];
    }

    /// Ring by ring, each point takes the mean of its neighbours in the rings before.
    void spreadFrom(std::vector<int> front) {
        while (!front.empty()) {
            std::map<int, edits::Influences> ring;
            for (const int point : front)
                for (const int neighbour : surface_.neighboursOf(point))
                    if (weights_[neighbour].empty()) std::ranges::copy(weights_[point], back_inserter(ring[neighbour]));
            front.clear();
            for (const auto& [point, sum] : ring) {
                weights_[point] = edits::tidied(sum);
                weights_[point].resize(std::min<std::size_t>(weights_[point].size(), usualInfluenceLimit));
                front.push_back(point);
            }
        }
    }

    /// Those of the nearest painted vertex, or in a mesh with none, the nearest joint.
    [[nodiscard]] edits::Influences nearestWeights(int point, const std::vector<int>& painted) const {
        const glm::vec3 here = positionOf(point);
        if (!painted.empty())
            return weights_[std::ranges::min(painted, {},
                                             [&](int other) { return glm::distance(positionOf(other), here); })];
        const Skin& skin = rework_.skins[instance_.skin];
        std::pair<float, std::uint32_t> nearest{INFINITY, 0};
        for (std::uint32_t joint = 0; joint < skin.joints.size(); ++joint)
            if (const float distance = glm::distance(originOf(glm::inverse(skin.inverseBinds[joint])), here);
                distance < nearest.first && rework_.nodes[skin.joints[joint]].name != neutralBoneName)
                nearest = {distance, joint};
        return {{nearest.second, 1}};
    }

    const edits::Rework& rework_;
    MeshInstance instance_;
    const Mesh& mesh_;
    Surface surface_;
    std::vector<edits::Influences> weights_;
};

/// Takes from those vertices the weights of one node, or with none all of them.
void clearWeights(edits::Rework& rework, const VertexSet& set, std::optional<int> node) {
    const std::vector<int>& joints = rework.skins[rework.instances[set.instance].skin].joints;
    Primitive& primitive = rework.ownMesh(set.instance).primitives[set.primitive];
    const std::size_t width = primitive.influencesPerVertex;
    for (const std::uint32_t vertex : set.vertices)
        for (Influence& influence : std::span(primitive.influences).subspan(vertex * width, width))
            if (influence.weight != 0 && (!node || joints[influence.joint] == node)) influence = {};
}

Result<Model> withGapsFilled(edits::Rework rework, const std::set<int>& instances) {
    for (const int instance : instances) {
        Mesh& mesh = rework.ownMesh(instance);
        WeightFlood(rework, instance, mesh).applyTo(mesh);
    }
    return std::move(rework).finish();
}

} // namespace

Result<Model> applyEdit(const FillWeights& /*edit*/, const Model& model) {
    edits::Rework rework(model);
    std::set<int> instances;
    for (const VertexSet& set : findUnweightedVertices(model)) {
        clearWeights(rework, set, {});
        instances.insert(set.instance);
    }
    return withGapsFilled(std::move(rework), instances);
}

Result<Model> applyEdit(const ClearStrayWeights& /*edit*/, const Model& model) {
    edits::Rework rework(model);
    std::set<int> instances;
    for (const StrayPatch& patch : findStrayWeights(model, restHeight(model)))
        for (const VertexSet& set : patch.vertices) {
            clearWeights(rework, set, patch.node);
            instances.insert(set.instance);
        }
    return withGapsFilled(std::move(rework), instances);
}

} // namespace rigscope
