#include "engine/io/importer/fbx/import_steps.h"

#include <glm/gtc/type_ptr.hpp>

#include <set>
#include <utility>

namespace rigscope::fbx {
namespace {

std::optional<glm::dmat4> matrixOf(const Record& record) {
    const std::vector numbers = record.array<double>();
    return numbers.size() == 16 ? std::optional(glm::make_mat4(numbers.data())) : std::nullopt;
}

bool isBone(const Object& model) {
    return model.subkind == "LimbNode" || model.subkind == "Limb" || model.subkind == "Root";
}

} // namespace

std::vector<std::vector<Influence>> readClusters(const Import& state, const Object& geometry, std::size_t pointCount,
                                                 SkinPlan& plan) {
    const std::vector<const Object*> skins = geometry.parts("Deformer", "Skin");
    if (skins.empty()) return {};
    std::vector<std::vector<Influence>> influences;
    for (const Object* cluster : skins.front()->parts("Deformer", "Cluster")) {
        const std::vector<const Object*> bones = cluster->parts("Model");
        // In the file, "Transform" leads from the mesh to the bone, and "TransformLink" on to the world.
        const std::optional<glm::dmat4> fromMesh = matrixOf((*cluster)["Transform"]);
        if (bones.empty() || !fromMesh) continue;
        const std::vector points = (*cluster)["Indexes"].array<std::int64_t>();
        const std::vector weights = (*cluster)["Weights"].array<double>();
        const auto bone = static_cast<std::uint32_t>(plan.bones.size());
        for (std::size_t i = 0; i < std::min(points.size(), weights.size()); ++i) {
            if (points[i] < 0 || std::cmp_greater_equal(points[i], pointCount) || weights[i] == 0) continue;
            influences.resize(pointCount);
            influences[points[i]].push_back({bone, static_cast<float>(weights[i])});
        }
        plan.bones.push_back({state.draftNodeOf.at(bones.front()), *fromMesh});
        if (const std::optional<glm::dmat4> toWorld = matrixOf((*cluster)["TransformLink"]);
            toWorld && !plan.meshToWorld)
            plan.meshToWorld = *toWorld * *fromMesh;
    }
    return influences;
}

std::vector<float> readDualQuaternionShares(const Object& geometry, std::size_t pointCount) {
    const std::vector<const Object*> skins = geometry.parts("Deformer", "Skin");
    if (skins.empty()) return {};
    const Object& skin = *skins.front();
    const std::string_view type = skin["SkinningType"].text();
    if (type != "DualQuaternion" && type != "Blend") return {};
    std::vector<float> shares(pointCount, type == "Blend" ? 0 : 1);
    const std::vector points = skin["Indexes"].array<std::int64_t>();
    const std::vector weights = skin["BlendWeights"].array<double>();
    for (std::size_t i = 0; type == "Blend" && i < std::min(points.size(), weights.size()); ++i)
        if (points[i] >= 0 && std::cmp_less(points[i], pointCount) && weights[i] > 0)
            shares[points[i]] = static_cast<float>(std::min(weights[i], 1.0));
    if (std::ranges::all_of(shares, [](float share) { return share == 0; })) return {};
    return shares;
}

void importSkins(Import& state) {
    std::set<int> joints;
    for (std::size_t index = 0; index < state.nodes.size(); ++index)
        if (isBone(*state.nodes[index].model)) joints.insert(state.draftNodes[index]);
    for (const SkinPlan& plan : state.skinPlans)
        for (const SkinPlan::Bone& bone : plan.bones) joints.insert(bone.node);
    gatherSkins(state.draft, {joints.begin(), joints.end()}, state.skinPlans);
}

} // namespace rigscope::fbx
