#include "engine/io/draft/space.h"

#include <glm/gtc/matrix_transform.hpp>

#include <cmath>
#include <map>

namespace rigscope {
namespace {

glm::dmat4 scalingBy(double factor) {
    return glm::scale(glm::dmat4(1), glm::dvec3(factor));
}

glm::dquat zUpTurn() {
    return glm::quat_cast(fromZUp);
}

bool isFromBlender(const SourceInfo& source) {
    return source.generator.starts_with("Blender");
}

/// For each node, whether it is an armature that lies on its back so that bones with Z up can stand. Blender's glTF
/// export turns the bones instead; with the same done here, clips of either format play on characters of the other.
std::vector<bool> lyingArmatures(const Draft& draft, const glm::dquat& turn) {
    std::vector<bool> lying(draft.nodes.size());
    if (!isFromBlender(draft.source) || draft.skins.empty()) return lying;
    for (const int joint : draft.skins.front().joints)
        if (const int parent = draft.nodes[joint].parent; parent != noNode && draft.nodes[parent].parent == noNode)
            lying[parent] = degreesBetween(turn * glm::dquat(draft.nodes[parent].rest.rotation), zUpTurn()) < 0.1F;
    for (const int joint : draft.skins.front().joints) lying[joint] = false;
    for (const MeshInstance& instance : draft.instances) lying[instance.node] = false;
    return lying;
}

/// Blender writes centimetres by scaling its top objects by 100. Below those, lengths are in metres already.
bool cancelsUnit(const Node& top, double unit, const SourceInfo& source) {
    const glm::dvec3 scale = top.rest.scale;
    const double size = std::cbrt(std::abs(scale.x * scale.y * scale.z));
    const double left = std::abs(std::log(size * unit));
    return left < 0.01 || (isFromBlender(source) && left < std::abs(std::log(size)));
}

/// What becomes of one node's local transform.
struct LocalChange {
    glm::dquat turn{1, 0, 0, 0};
    double translation = 1;
    double scale = 1;
    bool standsUp = false; ///< Its own axes turn from Z up to Y up.

    [[nodiscard]] glm::vec3 moved(const glm::vec3& value) const { return turn * glm::dvec3(value) * translation; }
    [[nodiscard]] glm::quat turned(const glm::quat& value) const {
        return turn * glm::dquat(value) * (standsUp ? glm::conjugate(zUpTurn()) : glm::dquat(1, 0, 0, 0));
    }
    [[nodiscard]] glm::vec3 scaled(const glm::vec3& value) const {
        return glm::dvec3(value.x, standsUp ? value.z : value.y, standsUp ? value.y : value.z) * scale;
    }

    void applyTo(DraftChannel& channel) const {
        if (channel.property == Property::weights) return;
        std::vector<float>& values = channel.curve.values;
        for (std::size_t at = 0; at < values.size(); at += channel.curve.width) {
            glm::vec3 xyz(values[at], values[at + 1], values[at + 2]);
            if (channel.property == Property::rotation) {
                const glm::quat rotation = turned({values[at + 3], xyz});
                xyz = {rotation.x, rotation.y, rotation.z};
                values[at + 3] = rotation.w;
            } else {
                xyz = channel.property == Property::scale ? scaled(xyz) : moved(xyz);
            }
            for (int i = 0; i < 3; ++i) values[at + i] = xyz[i];
        }
    }
};

/// A rigid mesh is in its node's space; a skinned one is in the whole model's. A mesh used in both ways is copied.
void convertMeshes(Draft& draft, const std::vector<double>& nodeUnits, const glm::dmat4& whole) {
    constexpr double skinned = 0;
    std::map<std::pair<int, double>, int> meshFor;
    std::vector<bool> used(draft.meshes.size());
    for (MeshInstance& instance : draft.instances) {
        const auto [entry, isNew] = meshFor.try_emplace(
            {instance.mesh, instance.skin >= 0 ? skinned : nodeUnits[instance.node]}, instance.mesh);
        if (isNew && used[instance.mesh]) {
            entry->second = static_cast<int>(draft.meshes.size());
            draft.meshes.push_back(draft.meshes[instance.mesh]);
        }
        used[instance.mesh] = true;
        instance.mesh = entry->second;
    }
    for (const auto& [use, mesh] : meshFor)
        transformMesh(draft.meshes[mesh], use.second == skinned ? whole : scalingBy(use.second));
}

} // namespace

void convertSpace(Draft& draft, const glm::dmat3& axes) {
    const double unit = draft.source.metresPerUnit > 0 ? draft.source.metresPerUnit : 1;
    // Left-handed axes are a turn and a scale of -1.
    const double handedness = glm::determinant(axes) < 0 ? -1 : 1;
    const glm::dquat turn = glm::quat_cast(axes * handedness);

    std::vector<double> nodeUnits; // Metres for each unit of length in a node's own space.
    std::vector<LocalChange> changes;
    const std::vector<bool> lying = lyingArmatures(draft, turn);
    for (Node& node : draft.nodes) {
        if (node.parent == noNode) {
            nodeUnits.push_back(cancelsUnit(node, unit, draft.source) ? 1 : unit);
            changes.push_back({turn, handedness * unit, handedness * unit / nodeUnits.back(), lying[changes.size()]});
        } else {
            nodeUnits.push_back(nodeUnits[node.parent]);
            changes.push_back({.translation = nodeUnits.back()});
            if (lying[node.parent]) changes.back().turn = zUpTurn();
        }
        const LocalChange& change = changes.back();
        node.rest = {change.moved(node.rest.translation), change.turned(node.rest.rotation),
                     change.scaled(node.rest.scale)};
    }
    const bool hasJoints = !draft.skins.empty() && !draft.skins.front().joints.empty();
    if (!nodeUnits.empty())
        draft.source.boneUnit = hasJoints ? nodeUnits[draft.skins.front().joints.front()] : nodeUnits.back();
    for (DraftClip& clip : draft.clips)
        for (DraftChannel& channel : clip.channels) changes[channel.node].applyTo(channel);

    const glm::dmat4 whole(axes * unit);
    const glm::dmat4 back = glm::inverse(whole);
    for (Skin& skin : draft.skins)
        for (std::size_t i = 0; i < skin.joints.size(); ++i)
            skin.inverseBinds[i] = scalingBy(nodeUnits[skin.joints[i]]) * glm::dmat4(skin.inverseBinds[i]) * back;
    convertMeshes(draft, nodeUnits, whole);
}

} // namespace rigscope
