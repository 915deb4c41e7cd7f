#include "engine/rig/springs.h"

#include "engine/rig/ik.h"

#include <algorithm>

namespace rigscope {
namespace {

constexpr double stepsPerSecond = 60;
constexpr double longestSimulation = 3600;
constexpr int stepsToSettle = 240;
constexpr int stepsPerCheckpoint = 8;

/// The point at that distance from `center`, on the side of `point`.
glm::vec3 atDistance(const glm::vec3& center, const glm::vec3& point, float distance) {
    const float now = glm::distance(center, point);
    return now > 0 ? center + (point - center) * (distance / now) : point;
}

glm::vec3 nearestOnAxis(const Collider& capsule, const glm::vec3& point) {
    return nearestOnSegment(capsule.from, capsule.to, point);
}

glm::mat4 spaceOfNode(const Pose& pose, int node) {
    return node == noNode ? glm::mat4(1) : pose.model[node];
}

} // namespace

SpringMotion::SpringMotion(const Model& model, double duration, Sampler sample)
    : skeleton_(model.skeleton), avatar_(model.avatar), duration_(std::clamp(duration, 0.0, longestSimulation)),
      steps_(std::max(static_cast<int>(std::round(duration_ * stepsPerSecond)), 1)), sample_(std::move(sample)) {
    std::erase_if(avatar_.springs, [](const SpringJoint& joint) { return joint.node == noNode; });
    std::ranges::sort(avatar_.springs, {}, &SpringJoint::node);
}

std::vector<float> SpringMotion::stepTimes() const {
    std::vector<float> times;
    for (int step = 0; step <= (duration_ > 0 ? steps_ : 0); ++step)
        times.push_back(static_cast<float>(duration_ * step / steps_));
    return times;
}

Pose SpringMotion::poseAtStep(int step) const {
    Pose pose;
    sample_(duration_ * step / steps_, pose.local);
    for (const SpringJoint& joint : joints())
        pose.local.transforms[joint.node].rotation = skeleton_.node(joint.node).rest.rotation;
    pose.model.resize(skeleton_.size());
    computeModelSpace(skeleton_, pose.local.transforms, pose.model);
    return pose;
}

/// One step of VRM's Verlet integration. The joint's model matrix is that of its rest rotation before, and swung after.
void SpringMotion::swing(const SpringJoint& joint, std::span<const Collider> placed, Pose& pose, Tail& tail) const {
    glm::mat4& matrix = pose.model[joint.node];
    const glm::mat4 center = spaceOfNode(pose, joint.center);
    const glm::vec3 head = originOf(matrix);
    const glm::vec3 resting = glm::mat3(matrix) * joint.tail;
    const float length = glm::length(resting);
    glm::vec3 next = transformPoint(center, tail.now + (tail.now - tail.before) * (1 - joint.drag)) +
                     (resting / length * joint.stiffness + joint.gravity) / static_cast<float>(stepsPerSecond);
    next = atDistance(head, next, length);
    for (const int index : avatar_.colliderSets[joint.colliders]) {
        const Collider& collider = placed[index];
        const glm::vec3 nearest = nearestOnAxis(collider, next);
        if (const float room = collider.radius + joint.radius;
            collider.node != noNode && glm::distance(nearest, next) < room)
            next = atDistance(head, atDistance(nearest, next, room), length);
    }
    const glm::vec3 inJoint = glm::inverse(glm::mat3(matrix)) * (next - head);
    const glm::vec3 inCenter = joint.center == noNode ? next : transformPoint(glm::inverse(center), next);
    // As under a bone that is scaled to nothing.
    if (!std::isfinite(glm::length(inJoint) + glm::length(inCenter))) return;
    const glm::quat turn = rotationBetween(joint.tail, inJoint);
    tail = {inCenter, tail.now, skeleton_.node(joint.node).rest.rotation * turn};
    matrix *= glm::mat4_cast(turn);
}

void SpringMotion::advance(State& state, int toStep) const {
    Pose pose = poseAtStep(toStep);
    std::vector<Collider> placed = avatar_.colliders;
    for (Collider& collider : placed) {
        collider.from = transformPoint(spaceOfNode(pose, collider.node), collider.from);
        collider.to = transformPoint(spaceOfNode(pose, collider.node), collider.to);
    }
    std::vector<bool> hasSwung(skeleton_.size());
    for (std::size_t node = 0, next = 0; next < state.size(); ++node) {
        if (const int parent = skeleton_.nodes()[node].parent; parent != noNode && hasSwung[parent]) {
            pose.model[node] = pose.model[parent] * toMatrix(pose.local.transforms[node]);
            hasSwung[node] = true;
        }
        for (; next < state.size() && std::cmp_equal(joints()[next].node, node); ++next) {
            swing(joints()[next], placed, pose, state[next]);
            hasSwung[node] = true;
        }
    }
}

/// A cycle has been playing for a while, so that its end meets its start. Any other motion has held its first pose.
SpringMotion::State SpringMotion::firstState() const {
    const Pose first = poseAtStep(0);
    const Pose last = poseAtStep(steps_);
    const bool isCycle = std::ranges::all_of(joints(), [&](const SpringJoint& joint) {
        return degreesBetween(decompose(first.model[joint.node]).rotation, decompose(last.model[joint.node]).rotation) <
               10;
    });
    const auto stepBefore = [&](int back) { return isCycle ? (steps_ - back % steps_) % steps_ : 0; };

    State state;
    const Pose start = poseAtStep(stepBefore(stepsToSettle));
    for (const SpringJoint& joint : joints()) {
        glm::vec3 tail =
            transformPoint(glm::inverse(spaceOfNode(start, joint.center)) * start.model[joint.node], joint.tail);
        if (!std::isfinite(glm::length(tail))) tail = joint.tail;
        state.push_back({tail, tail, skeleton_.node(joint.node).rest.rotation});
    }
    for (int back = stepsToSettle - 1; back >= 0; --back) {
        // Root motion jumps back as the cycle begins again, and the tails go along.
        for (std::size_t index = 0; isCycle && stepBefore(back) == 0 && index < state.size(); ++index) {
            const SpringJoint& joint = joints()[index];
            const auto headIn = [&](const Pose& pose) {
                return originOf(glm::inverse(spaceOfNode(pose, joint.center)) * pose.model[joint.node]);
            };
            const glm::vec3 jump = headIn(first) - headIn(last);
            if (!std::isfinite(glm::length(jump))) continue;
            state[index].now += jump;
            state[index].before += jump;
        }
        advance(state, stepBefore(back));
    }
    return state;
}

void SpringMotion::apply(double seconds, LocalPose& pose) const {
    const double place = duration_ > 0 ? std::clamp(seconds / duration_, 0.0, 1.0) * steps_ : 0;
    const int step = std::min(static_cast<int>(place), steps_ - 1);
    const std::scoped_lock lock(mutex_);
    if (checkpoints_.empty()) checkpoints_.push_back(firstState());
    const int known = std::min(step / stepsPerCheckpoint, static_cast<int>(checkpoints_.size()) - 1);
    State state = checkpoints_[known];
    for (int at = known * stepsPerCheckpoint + 1; at <= step; ++at) {
        advance(state, at);
        if (at == std::ssize(checkpoints_) * stepsPerCheckpoint) checkpoints_.push_back(state);
    }
    State next = state;
    advance(next, step + 1);
    for (std::size_t index = 0; index < state.size(); ++index)
        pose.transforms[joints()[index].node].rotation =
            slerpShortest(state[index].rotation, next[index].rotation, static_cast<float>(place - step));
}

} // namespace rigscope
