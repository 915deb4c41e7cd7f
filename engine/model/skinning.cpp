#include "engine/model/skinning.h"

#include "engine/model/dual_quaternion.h"
#include "engine/model/morphs.h"

#include <algorithm>
#include <cassert>

namespace rigscope {

float weightSum(std::span<const Influence> influences) {
    float sum = 0;
    for (const Influence& influence : influences) sum += influence.weight;
    return sum;
}

std::uint32_t mainJointOf(std::span<const Influence> influences) {
    return weightSum(influences) > 0 ? std::ranges::max(influences, {}, &Influence::weight).joint : 0;
}

int moverOf(const Model& model, const MeshInstance& instance, const Primitive& primitive, std::size_t vertex) {
    if (!instance.skins(primitive)) return instance.node;
    return model.skeleton.skins()[instance.skin].joints[mainJointOf(primitive.influencesOf(vertex))];
}

void normalizeInfluences(std::span<const Influence> influences, std::span<Influence> out) {
    assert(out.size() == influences.size());
    const float sum = weightSum(influences);
    std::ranges::transform(influences, out.begin(), [sum](const Influence& raw) {
        return sum > 0 && raw.weight != 0 ? Influence{raw.joint, raw.weight / sum} : Influence{};
    });
    if (sum <= 0 && !out.empty()) out[0].weight = 1;
    std::ranges::sort(out, std::greater{}, [](const Influence& influence) { return std::abs(influence.weight); });
}

std::vector<float> weightsOfNodes(const Model& model) {
    std::vector<float> weights(model.skeleton.size());
    forEachPrimitive(model, [&](const MeshInstance& instance, const Primitive& primitive, PrimitiveId) {
        if (!instance.skins(primitive)) return;
        const std::vector<int>& joints = model.skeleton.skins()[instance.skin].joints;
        for (std::size_t vertex = 0; vertex < primitive.positions.size(); ++vertex) {
            const float sum = weightSum(primitive.influencesOf(vertex));
            if (sum <= 0) weights[joints[0]] += 1;
            for (const auto& [joint, weight] : primitive.influencesOf(vertex))
                if (weight != 0 && sum > 0) weights[joints[joint]] += std::abs(weight) / sum;
        }
    });
    return weights;
}

bool isSwitchedOff(const MeshInstance& instance, const Pose& pose) {
    return instance.isSwitched && glm::mat3(pose.model[instance.node]) == glm::mat3(0);
}

void deformPositions(const Model& model, const MeshInstance& instance, const Primitive& primitive, const Pose& pose,
                     std::vector<glm::vec3>& out) {
    assert(std::ssize(pose.model) == model.skeleton.size() && std::ssize(pose.palette) == model.skeleton.paletteSize());
    out = primitive.positions;
    const std::span<const float> weights = morphWeightsOf(model.skeleton, pose, instance.node);
    for (std::size_t target = 0; target < primitive.morphTargets.size(); ++target) {
        if (weights[target] == 0) continue;
        const MorphTarget& morph = primitive.morphTargets[target];
        forEachOffset(morph, morph.positions,
                      [&](std::size_t vertex, const glm::vec3& offset) { out[vertex] += weights[target] * offset; });
    }

    if (!instance.skins(primitive) || isSwitchedOff(instance, pose)) {
        for (glm::vec3& position : out) position = transformPoint(pose.model[instance.node], position);
        return;
    }
    const std::span<const glm::mat4> palette = paletteOf(model.skeleton, pose, instance.skin);
    const std::vector<DualJoint> dualJoints(
        palette.begin(), usesDualQuaternions(primitive, pose.skinning) ? palette.end() : palette.begin());
    for (std::size_t vertex = 0; vertex < out.size(); ++vertex) {
        const std::span<const Influence> influences = primitive.influencesOf(vertex);
        glm::vec3 weighted(0);
        for (const auto& [joint, weight] : influences)
            if (weight != 0) weighted += weight * transformPoint(palette[joint], out[vertex]);
        const float sum = weightSum(influences);
        const glm::vec3 linear = sum > 0 ? weighted / sum : transformPoint(palette[0], out[vertex]);
        out[vertex] = dualJoints.empty() || sum <= 0
                          ? linear
                          : glm::mix(linear, skinWithDualQuaternions(dualJoints, influences, out[vertex]),
                                     pose.skinning == Skinning::asInFile ? primitive.dualQuaternionShares[vertex] : 1);
    }
}

glm::vec3 deformVertex(const Model& model, const MeshInstance& instance, const Primitive& primitive, const Pose& pose,
                       std::uint32_t vertex) {
    const std::span<const Influence> influences = primitive.influencesOf(vertex);
    Primitive alone{.positions = {primitive.positions[vertex]},
                    .influencesPerVertex = primitive.influencesPerVertex,
                    .influences = {influences.begin(), influences.end()}};
    if (!primitive.dualQuaternionShares.empty()) alone.dualQuaternionShares = {primitive.dualQuaternionShares[vertex]};
    const std::span<const float> weights = morphWeightsOf(model.skeleton, pose, instance.node);
    for (std::size_t target = 0; target < primitive.morphTargets.size(); ++target) {
        const MorphTarget& morph = primitive.morphTargets[target];
        const auto entry =
            morph.vertices.empty()
                ? vertex
                : static_cast<std::size_t>(std::ranges::lower_bound(morph.vertices, vertex) - morph.vertices.begin());
        if (entry < morph.positions.size() && morph.vertexOf(entry) == vertex)
            alone.positions[0] += weights[target] * morph.positions[entry];
    }
    std::vector<glm::vec3> out;
    deformPositions(model, instance, alone, pose, out);
    return out[0];
}

} // namespace rigscope
