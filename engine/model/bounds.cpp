#include "engine/model/bounds.h"

#include "engine/model/skinning.h"

#include <cassert>

namespace rigscope {
namespace {

Bounds morphRange(const Primitive& primitive, std::size_t vertex) {
    Bounds range{primitive.positions[vertex], primitive.positions[vertex]};
    for (const MorphTarget& target : primitive.morphTargets) {
        if (target.positions.empty()) continue;
        range.min += glm::min(target.positions[vertex], 0.F);
        range.max += glm::max(target.positions[vertex], 0.F);
    }
    return range;
}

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
    Bounds bounds;
    std::vector<glm::vec3> positions;
    for (const MeshInstance& instance : model.instances)
        for (const Primitive& primitive : model.meshOf(instance).primitives) {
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
    for (const MeshInstance& instance : model.instances)
        for (const Primitive& primitive : model.meshOf(instance).primitives)
            for (std::size_t vertex = 0; vertex < primitive.positions.size(); ++vertex) {
                const Bounds range = morphRange(primitive, vertex);
                const auto include = [&](Bounds& box) {
                    box.add(range.min);
                    box.add(range.max);
                };
                if (!instance.skins(primitive)) {
                    include(byNode_[instance.node]);
                    continue;
                }
                const int firstEntry = model.skeleton.paletteOffset(instance.skin);
                if (weightSum(primitive.influencesOf(vertex)) <= 0) include(byPaletteEntry_[firstEntry]);
                for (const auto& [joint, weight] : primitive.influencesOf(vertex))
                    if (weight != 0) include(byPaletteEntry_[firstEntry + joint]);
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
