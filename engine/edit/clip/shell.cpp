#include "engine/edit/clip/shell.h"

#include "engine/inspect/motion.h"
#include "engine/model/bounds.h"

#include <algorithm>

namespace rigscope::edits {

Shell::Shell(const Model& model) : skeleton_(model.skeleton), points_(skeleton_.size()) {
    const Pose rest = restPose(skeleton_);
    const glm::vec3 sides = poseBounds(model, rest).size();
    modelSize_ = std::max({sides.x, sides.y, sides.z});
    if (!(modelSize_ > 0)) modelSize_ = restHeight(model);

    const std::vector<Bounds> boxes = QuickBounds(model).aroundNodes(skeleton_);
    for (int node = 0; node < skeleton_.size(); ++node) {
        Bounds box = boxes[node];
        const float scale = std::cbrt(std::abs(glm::determinant(rest.model[node])));
        for (const float side : {-0.02F, 0.02F}) box.add(glm::vec3(scale > 0 ? side * modelSize_ / scale : 0));
        std::ranges::copy(box.corners(), back_inserter(points_[node]));
    }
}

float Shell::distance(int node, const Pose& a, const Pose& b) const {
    const glm::mat4 apart = a.model[node] - b.model[node];
    float furthest = 0;
    for (const glm::vec3& point : points_[node])
        furthest = std::max(furthest, glm::length(transformPoint(apart, point)));
    return furthest;
}

std::vector<float> Shell::reachesIn(const Pose& pose) const {
    std::vector<float> reaches(skeleton_.size());
    for (int node = skeleton_.size() - 1; node >= 0; --node) {
        for (const glm::vec3& point : points_[node])
            reaches[node] = std::max(reaches[node], glm::length(glm::mat3(pose.model[node]) * point));
        if (const int parent = skeleton_.node(node).parent; parent != noNode)
            reaches[parent] = std::max(reaches[parent], reaches[node] + glm::distance(originOf(pose.model[node]),
                                                                                      originOf(pose.model[parent])));
    }
    return reaches;
}

} // namespace rigscope::edits
