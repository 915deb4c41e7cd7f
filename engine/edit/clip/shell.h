#pragma once

#include "engine/anim/pose.h"
#include "engine/model/model.h"

namespace rigscope::edits {

/// Points around each node that enclose all vertices that it moves. Between two poses, no vertex moves further than the
/// furthest point of any node does, since skinning only mixes those.
class Shell {
public:
    explicit Shell(const Model& model);

    /// How far the node's points are apart in two poses, in metres.
    [[nodiscard]] float distance(int node, const Pose& a, const Pose& b) const;
    /// For each node, how far from it the furthest point that it carries is in that pose, in metres.
    [[nodiscard]] std::vector<float> reachesIn(const Pose& pose) const;
    /// The longest side of the box around the model at rest, in metres. Above 0.
    [[nodiscard]] float modelSize() const { return modelSize_; }

private:
    const Skeleton& skeleton_;
    std::vector<std::vector<glm::vec3>> points_; ///< In each node's own space. A socket or an end bone has some too.
    float modelSize_;
};

} // namespace rigscope::edits
