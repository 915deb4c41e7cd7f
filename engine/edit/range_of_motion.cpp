#include "engine/edit/range_of_motion.h"

#include "engine/anim/pose.h"
#include "engine/edit/channels.h"

#include <algorithm>
#include <numbers>

namespace rigscope {
namespace {

/// A rotation of one bone about an axis in the model's space, with the rig at rest.
struct Bend {
    int node;
    glm::vec3 axis;
    float degrees;
};
using Exercise = std::vector<Bend>;

class HumanoidExercises {
public:
    HumanoidExercises(const Model& model, const Humanoid& humanoid, const Pose& rest)
        : humanoid_(humanoid), rest_(rest), ahead_(facingOf(model, humanoid)) {
        const glm::vec3 trunk = direction(Role::hips, Role::head);
        if (const glm::vec3 up = trunk - ahead_ * glm::dot(trunk, ahead_); glm::length(up) > 0.1F)
            up_ = glm::normalize(up);
        const glm::vec3 left = glm::cross(up_, ahead_);

        for (const std::vector<Role>& roles :
             {std::vector{Role::neck, Role::head}, {Role::spine, Role::chest, Role::upperChest}})
            for (const auto& [axis, degrees] : {std::pair(left, 50.F), {left, -30.F}, {up_, 60.F}, {ahead_, 30.F}})
                bendTogether(roles, axis, degrees);

        const auto arm = std::pair(Role::leftUpperArm, Role::leftLowerArm);
        const auto forearm = std::pair(Role::leftLowerArm, Role::leftHand);
        const auto thigh = std::pair(Role::leftUpperLeg, Role::leftLowerLeg);
        bendLimbs(Role::leftUpperArm, arm, ahead_, 80);
        bendLimbs(Role::leftUpperArm, arm, up_, 75);
        bendLimbs(Role::leftUpperArm, arm, -up_, 60);
        bendLimbs(Role::leftLowerArm, forearm, ahead_, 130);
        bendLimbs(Role::leftHand, forearm, {}, 80);
        bendLimbs(Role::leftHand, forearm, -up_, 60);
        bendLimbs(Role::leftUpperLeg, thigh, ahead_, 90);
        bendLimbs(Role::leftUpperLeg, thigh, -ahead_, 30);
        bendLimbs(Role::leftUpperLeg, thigh, left, 45);
        bendLimbs(Role::leftLowerLeg, {Role::leftLowerLeg, Role::leftFoot}, -ahead_, 130);
        bendLimbs(Role::leftFoot, thigh, -ahead_, 40);
        makeFists();
        std::erase_if(all, [](const Exercise& exercise) { return exercise.empty(); });
    }

    std::vector<Exercise> all;

private:
    [[nodiscard]] static Role onSide(Role left, bool isRight) {
        const std::string name = "right" + std::string(toString(left).substr(std::string_view("left").size()));
        return isRight ? roleNamed(name).value_or(left) : left;
    }

    /// Zero if a role is unused.
    [[nodiscard]] glm::vec3 direction(Role from, Role to) const {
        if (humanoid_.node(from) == noNode || humanoid_.node(to) == noNode) return glm::vec3(0);
        const glm::vec3 offset =
            originOf(rest_.model[humanoid_.node(to)]) - originOf(rest_.model[humanoid_.node(from)]);
        return glm::length(offset) > 0 ? glm::normalize(offset) : offset;
    }

    void add(Role role, const glm::vec3& axis, float degrees) {
        if (humanoid_.node(role) != noNode && glm::length(axis) > 0.05F)
            all.back().push_back({humanoid_.node(role), glm::normalize(axis), degrees});
    }

    void bendTogether(const std::vector<Role>& roles, const glm::vec3& axis, float degrees) {
        all.emplace_back();
        for (const Role role : roles) add(role, axis, degrees);
        for (Bend& bend : all.back()) bend.degrees /= static_cast<float>(all.back().size());
    }

    /// Swings the left bone's limb, which lies `along` two roles, `towards` a direction, or with none twists it. The
    /// right one mirrors that.
    void bendLimbs(Role bone, std::pair<Role, Role> along, std::optional<glm::vec3> towards, float degrees) {
        all.emplace_back();
        for (const bool isRight : {false, true}) {
            const glm::vec3 limb = direction(onSide(along.first, isRight), onSide(along.second, isRight));
            if (!towards) {
                add(onSide(bone, isRight), isRight ? -limb : limb, degrees);
                continue;
            }
            const glm::vec3 goal = isRight ? glm::reflect(*towards, glm::cross(up_, ahead_)) : *towards;
            // An arm that hangs in an A-pose must not swing on into the body.
            const float room = glm::degrees(std::acos(std::clamp(glm::dot(limb, goal), -1.F, 1.F))) - 15;
            add(onSide(bone, isRight), glm::cross(limb, goal),
                goal == -up_ && bone != Role::leftHand ? std::clamp(room, 0.F, degrees) : degrees);
        }
    }

    void makeFists() {
        all.emplace_back();
        for (const bool isRight : {false, true}) {
            const glm::vec3 knuckles =
                direction(onSide(Role::leftIndexProximal, isRight), onSide(Role::leftLittleProximal, isRight));
            for (int finger = static_cast<int>(Role::leftIndexProximal);
                 finger <= static_cast<int>(Role::leftLittleDistal); ++finger)
                add(onSide(static_cast<Role>(finger), isRight), isRight ? -knuckles : knuckles, 70);
        }
    }

    const Humanoid& humanoid_;
    const Pose& rest_;
    glm::vec3 ahead_;
    glm::vec3 up_{0, 1, 0};
};

std::vector<Exercise> exercisesByDepth(const Model& model, const Pose& rest) {
    constexpr int mostGroups = 8;
    const std::vector<bool> isBone = boneNodes(model);
    const bool hasOneBone = std::ranges::count(isBone, true) == 1;
    std::vector<int> depths(isBone.size());
    std::vector<Exercise> exercises(std::size_t{3} * mostGroups);
    for (int node = 0; node < model.skeleton.size(); ++node) {
        if (const int parent = model.skeleton.node(node).parent; parent != noNode)
            depths[node] = depths[parent] + (isBone[parent] ? 1 : 0);
        // A root carries everything, and so bends nothing.
        if (!isBone[node] || (depths[node] == 0 && !hasOneBone)) continue;
        for (int axis = 0; axis < 3; ++axis)
            if (const glm::vec3 own = rest.model[node][axis]; glm::length(own) > 0)
                exercises[3 * (std::max(depths[node] - 1, 0) % mostGroups) + axis].push_back(
                    {node, glm::normalize(own), 45});
    }
    std::erase_if(exercises, [](const Exercise& exercise) { return exercise.empty(); });
    return exercises;
}

} // namespace

Result<Clip> rangeOfMotion(const Model& model, const Humanoid* humanoid) {
    constexpr int framesEach = 30;
    constexpr float frameRate = 30;
    const Pose rest = restPose(model.skeleton);
    const std::vector<Exercise> exercises =
        humanoid ? HumanoidExercises(model, *humanoid, rest).all : exercisesByDepth(model, rest);
    if (exercises.empty()) return fail("the character has no bones to bend");

    std::map<int, Curve> curves;
    for (int first = 0; const Exercise& exercise : exercises) {
        for (const auto& [node, axis, degrees] : exercise) {
            Curve& curve = curves.try_emplace(node, Curve{.width = 4}).first->second;
            // An axis goes against a mirror.
            const glm::mat3 axes(rest.model[node]);
            const glm::vec3 own = glm::normalize(glm::inverse(axes) * axis) * (glm::determinant(axes) < 0 ? -1.F : 1.F);
            const glm::vec3 mirrors = glm::sign(model.skeleton.node(node).rest.scale);
            for (int frame = 0; frame <= framesEach && isFinite(std::span(&own.x, 3)); ++frame) {
                const float time = static_cast<float>(first + frame) / frameRate;
                if (!curve.times.empty() && curve.times.back() >= time) continue;
                const float amount =
                    (1 - std::cos(2 * std::numbers::pi_v<float> * static_cast<float>(frame) / framesEach)) / 2;
                curve.times.push_back(time);
                curve.values.resize(curve.values.size() + 4);
                edits::storeRotation(std::span(curve.values).last(4),
                                     model.skeleton.node(node).rest.rotation *
                                         glm::angleAxis(glm::radians(degrees) * amount,
                                                        own * mirrors * mirrors.x * mirrors.y * mirrors.z));
            }
        }
        first += framesEach;
    }

    std::vector<Channel> channels;
    for (auto& [node, curve] : curves) {
        if (curve.times.empty()) continue;
        // Each curve starts at 0, where some engines need a key.
        if (curve.times.front() > 0) {
            const std::vector<float> atRest(curve.values.begin(), curve.values.begin() + 4);
            curve.times.insert(curve.times.begin(), 0);
            curve.values.insert(curve.values.begin(), atRest.begin(), atRest.end());
        }
        channels.push_back({node, Property::rotation, std::make_shared<const Curve>(std::move(curve))});
    }
    return Clip::create(model.skeleton, "", std::move(channels), {},
                        static_cast<double>(exercises.size()) * framesEach / frameRate);
}

} // namespace rigscope
