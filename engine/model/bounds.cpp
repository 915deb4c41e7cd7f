#include "engine/model/bounds.h"

#include "engine/core/limits.h"
#include "engine/model/morphs.h"
#include "engine/model/skinning.h"

#include <cassert>

namespace rigscope {
namespace {

/// With no mesh to go by. A file of clips often has cameras and lights too, far from its joints.
std::vector<int> nodesThatSpan(const Skeleton& skeleton) {
    std::vector<int> nodes;
    for (int node = 0; node < skeleton.size(); ++node)
        if (skeleton.paletteSize() == 0 || skeleton.isJoint(node)) nodes.push_back(node);
    return nodes;
}

} // namespace

void Bounds::add(const Bounds& other, const glm::mat4& transform) {
    if (other.empty()) return;
    for (const glm::vec3& corner : other.corners()) add(transformPoint(transform, corner));
}

std::array<glm::vec3, 8> Bounds::corners() const {
    std::array<glm::vec3, 8> corners{};
    for (int i = 0; i < 8; ++i) corners[i] = glm::mix(min, max, glm::bvec3(i & 1, i & 2, i & 4));
    return corners;
}

Bounds poseBounds(const Model& model, const Pose& pose) {
    assert(std::ssize(pose.model) == model.skeleton.size());
    if (totalsOf(model).triangles > limits::triangles) return QuickBounds(model).of(pose);
    Bounds bounds;
    std::vector<glm::vec3> positions;
    for (const MeshInstance& instance : model.instances)
        for (const Primitive& primitive : model.meshOf(instance).primitives) {
            if (isSwitchedOff(instance, pose)) continue;
            deformPositions(model, instance, primitive, pose, positions);
            for (const glm::vec3& position : positions) bounds.add(position);
        }
    if (bounds.empty())
        for (const int node : nodesThatSpan(model.skeleton)) bounds.add(originOf(pose.model[node]));
    return bounds;
}

QuickBounds::QuickBounds(const Model& model)
    : byPaletteEntry_(model.skeleton.paletteSize()), byNode_(model.skeleton.size()) {
    if (totalsOf(model).vertices == 0)
        for (const int node : nodesThatSpan(model.skeleton)) byNode_[node].add(glm::vec3(0));
    // Thousands of nodes may share one mesh.
    std::map<std::pair<int, int>, Bounds> rigidParts;
    for (const MeshInstance& instance : model.instances) {
        const auto [rigid, isNew] = rigidParts.try_emplace({instance.mesh, instance.skin});
        const std::vector<Primitive>& primitives = model.meshOf(instance).primitives;
        for (const Primitive& primitive : std::span(primitives).first(isNew ? primitives.size() : 0))
            for (std::size_t vertex = 0; const Bounds& range : morphRanges(primitive)) {
                const auto include = [&](Bounds& box) {
                    box.add(range.min);
                    box.add(range.max);
                };
                if (!instance.skins(primitive)) {
                    include(rigid->second);
                    continue;
                }
                const int firstEntry = model.skeleton.paletteOffset(instance.skin);
                const std::span<const Influence> influences = primitive.influencesOf(vertex++);
                if (weightSum(influences) <= 0) include(byPaletteEntry_[firstEntry]);
                for (const auto& [joint, weight] : influences)
                    if (weight != 0) include(byPaletteEntry_[firstEntry + joint]);
            }
        byNode_[instance.node].add(rigid->second);
    }
}

Bounds QuickBounds::of(const Pose& pose) const {
    Bounds bounds;
    for (std::size_t i = 0; i < byPaletteEntry_.size(); ++i) bounds.add(byPaletteEntry_[i], pose.palette[i]);
    for (std::size_t i = 0; i < byNode_.size(); ++i) bounds.add(byNode_[i], pose.model[i]);

    return bounds;
}

std::vector<Bounds> QuickBounds::aroundNodes(const Skeleton& skeleton) const {
    std::vector<Bounds> boxes = byNode_;
    auto entry = byPaletteEntry_.begin();
    for (const Skin& skin : skeleton.skins())
        for (std::size_t joint = 0; joint < skin.joints.size(); ++joint)
            boxes[skin.joints[joint]].add(*entry++, skin.inverseBinds[joint]);
    return boxes;
}

} // namespace rigscope
