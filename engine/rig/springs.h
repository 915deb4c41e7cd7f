#pragma once

#include "engine/anim/pose.h"
#include "engine/model/model.h"

#include <functional>
#include <mutex>

namespace rigscope {

/// What a VRM's spring bones do during one motion. They are simulated in fixed steps from the motion's start, so a time
/// has one pose however it is reached. Safe to use from several threads.
class SpringMotion {
public:
    using Sampler = std::function<void(double seconds, LocalPose& pose)>;

    /// `sample` gives the motion from 0 to `duration`, for the model's skeleton.
    SpringMotion(const Model& model, double duration, Sampler sample);

    /// Replaces the rotations of the spring joints by those at that time, which is clamped to the motion.
    void apply(double seconds, LocalPose& pose) const;

    /// The times that are simulated, from 0 to the duration: about 60 a second.
    [[nodiscard]] std::vector<float> stepTimes() const;

    /// The joints that swing, parents first.
    [[nodiscard]] const std::vector<SpringJoint>& joints() const { return avatar_.springs; }

private:
    /// Each joint's tail, in the space of its centre, and the local rotation that points the joint at it.
    struct Tail {
        glm::vec3 now{0};
        glm::vec3 before{0};
        glm::quat rotation{1, 0, 0, 0};
    };
    using State = std::vector<Tail>;

    [[nodiscard]] Pose poseAtStep(int step) const;
    [[nodiscard]] State firstState() const;
    void advance(State& state, int toStep) const;
    void swing(const SpringJoint& joint, std::span<const Collider> placed, Pose& pose, Tail& tail) const;

    Skeleton skeleton_;
    Avatar avatar_;
    double duration_;
    int steps_;
    Sampler sample_;
    mutable std::mutex mutex_;
    mutable std::vector<State> checkpoints_;
};

} // namespace rigscope
