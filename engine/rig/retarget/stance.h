#pragma once

#include "engine/rig/retarget/body.h"

namespace rigscope::retargeting {

/// Even steps from a clip's start to its end, on its own frames where it has them.
struct Clock {
    int frames = 1;
    double interval = 1.0 / 30;

    [[nodiscard]] double timeOf(int frame) const { return frame * interval; }
    [[nodiscard]] int framesIn(double seconds) const {
        return static_cast<int>(std::min(std::round(seconds / interval), 1000.0));
    }
};

[[nodiscard]] Clock clockOf(const Clip& clip);

struct LimbStance {
    glm::vec3 start{0};
    glm::vec3 middle{0};
    glm::vec3 end{0};
    glm::quat upper = unrotated;
    glm::quat lower = unrotated;
    glm::quat extremity = unrotated; ///< The hand or foot.
    glm::quat toes = unrotated;      ///< Relative to the foot.
};

/// One frame of a body, in terms that every rig shares. Rotations are from the T-pose, and positions from Body::spot.
struct Stance {
    glm::vec3 hipCentre{0};
    glm::vec3 chestJoint{0};
    glm::quat hips = unrotated;
    glm::quat chest = unrotated;
    std::array<LimbStance, limbCount> limbs = {};

    void move(const glm::vec3& offset);
};

using Stances = std::vector<Stance>;

[[nodiscard]] inline glm::vec3 ballOf(const LimbStance& leg, const Sole& sole) {
    return leg.end + leg.extremity * sole.ball;
}

/// The height of the sole's lowest point.
[[nodiscard]] float soleHeight(const LimbStance& leg, const Sole& sole);

/// Moves the wrist or ankle towards `goal`. The hand or foot keeps its rotation.
void reachFor(const glm::vec3& goal, const Body& body, int limb, LimbStance& stance);

/// Reads one frame of a clip at a time. The body and the clip, which fits it, must outlive this.
class ClipReader {
public:
    ClipReader(const Body& body, const Clip& clip);

    void seek(double time);

    /// From the T-pose; for a node outside the body, from rest.
    [[nodiscard]] glm::quat rotation(int node) const;
    [[nodiscard]] glm::vec3 position(int node) const;
    [[nodiscard]] Stance stance() const;

private:
    [[nodiscard]] LimbStance limbStance(int index) const;

    const Body& body_;
    const Clip& clip_;
    LocalPose pose_;
    std::vector<glm::mat4> model_;
};

[[nodiscard]] Stances readStances(const Body& body, const Clip& clip, const Clock& clock);

} // namespace rigscope::retargeting
