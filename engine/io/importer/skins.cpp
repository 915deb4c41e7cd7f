#include "engine/io/importer/skins.h"

#include "engine/io/draft/space.h"

#include <map>
#include <set>

namespace rigscope {
namespace {

/// Inverse bind matrices by node.
using Binds = std::map<int, glm::dmat4>;

glm::dmat4 inverseOrIdentity(const glm::dmat4& matrix) {
    const glm::dmat4 inverse = glm::inverse(matrix);
    return isFinite(glm::mat4(inverse)) ? inverse : glm::dmat4(1);
}

/// Where each node was when the skin was bound. One that the binds leave out keeps its place under its parent.
std::vector<glm::dmat4> worldsWhenBound(const Draft& draft, const Binds& binds) {
    std::vector<glm::dmat4> worlds;
    for (const Node& node : draft.nodes) {
        const auto bind = binds.find(static_cast<int>(worlds.size()));
        const glm::dmat4 above = node.parent == noNode ? glm::dmat4(1) : worlds[node.parent];
        worlds.push_back(bind == binds.end() ? above * glm::dmat4(toMatrix(node.rest))
                                             : inverseOrIdentity(bind->second));
    }
    return worlds;
}

double sizeOf(const Mesh& mesh) {
    double size = 0;
    for (const Primitive& primitive : mesh.primitives)
        for (const glm::vec3& position : primitive.positions) size = std::max<double>(size, glm::length(position));
    return size;
}

/// The move of the mesh after which it can share those binds, if there is one. Rounding may show by 1/10,000 of its
/// size.
std::optional<glm::dmat4> moveToShare(const Binds& binds, const SkinPlan& plan, const glm::dmat4& ownMove,
                                      double size) {
    std::optional<glm::dmat4> move;
    for (const auto& [node, fromMesh] : plan.bones) {
        const auto bind = binds.find(node);
        if (bind == binds.end()) continue;
        const glm::dmat4 asked = glm::inverse(bind->second) * fromMesh;
        if (!move) move = asked;
        const glm::dmat4 gap = glm::inverse(*move) * asked - glm::dmat4(1);
        const double shift =
            size * (glm::length(gap[0]) + glm::length(gap[1]) + glm::length(gap[2])) + glm::length(gap[3]);
        if (std::isnan(shift) || shift > 1e-4 * size) return {};
    }
    return move.value_or(ownMove);
}

void warnOfUnweighted(const Mesh& mesh, Draft& draft) {
    const auto hasUnweighted = [](const Primitive& primitive) {
        for (std::size_t vertex = 0; primitive.influencesPerVertex > 0 && vertex < primitive.positions.size(); ++vertex)
            if (primitive.influencesOf(vertex)[0].weight == 0) return true;
        return false;
    };
    if (std::ranges::any_of(mesh.primitives, hasUnweighted))
        draft.warnings.push_back({"partly-skinned", Severity::warning,
                                  fmt::format("Some vertices of '{}' have no weights. Where the file was made they "
                                              "stay with the mesh; here they follow the first joint.",
                                              mesh.name),
                                  "Paint weights on them."});
}

} // namespace

void gatherSkins(Draft& draft, std::vector<int> joints, std::span<const SkinPlan> plans) {
    std::set<int> weighted;
    for (const SkinPlan& plan : plans)
        for (const SkinPlan::Bone& bone : plan.bones) weighted.insert(bone.node);
    joints.insert(joints.end(), weighted.begin(), weighted.end());
    std::map<int, std::uint32_t> jointIndex;
    std::vector<int> order;
    for (const int node : joints)
        if (jointIndex.try_emplace(node, order.size()).second) order.push_back(node);
    if (order.empty()) return;

    const std::vector<glm::dmat4> rest = worldsWhenBound(draft, {});
    std::vector<Binds> skins(1);
    for (const SkinPlan& plan : plans) {
        MeshInstance& instance = draft.instances[plan.instance];
        Mesh& mesh = draft.meshes[instance.mesh];
        const SkinPlan::Bone& top = *std::ranges::min_element(plan.bones, {}, &SkinPlan::Bone::node);
        glm::dmat4 move = plan.meshToWorld.value_or(rest[top.node] * top.fromMesh);
        if (!isFinite(glm::mat4(glm::inverse(move)))) move = glm::dmat4(1);
        const double size = sizeOf(mesh);
        for (instance.skin = 0; instance.skin < std::ssize(skins); ++instance.skin)
            if (const std::optional<glm::dmat4> shared = moveToShare(skins[instance.skin], plan, move, size)) {
                move = *shared;
                break;
            }
        if (instance.skin == std::ssize(skins)) skins.emplace_back();
        for (const auto& [node, fromMesh] : plan.bones)
            skins[instance.skin].try_emplace(node, fromMesh * glm::inverse(move));
        transformMesh(mesh, move);
        warnOfUnweighted(mesh, draft);
        for (Primitive& primitive : mesh.primitives)
            for (Influence& influence : primitive.influences)
                influence.joint = influence.weight == 0 ? 0 : jointIndex[plan.bones[influence.joint].node];
    }

    int namedAfter = order.front();
    if (const int parent = draft.nodes[namedAfter].parent; parent != noNode && !draft.nodes[parent].hidden)
        namedAfter = parent;
    for (const Binds& binds : skins) {
        const std::vector<glm::dmat4> worlds = worldsWhenBound(draft, binds);
        Skin& skin = draft.skins.emplace_back(Skin{draft.nodes[namedAfter].name, order});
        for (const int node : order)
            skin.inverseBinds.emplace_back(binds.contains(node) ? binds.at(node) : inverseOrIdentity(worlds[node]));
    }
}

} // namespace rigscope
