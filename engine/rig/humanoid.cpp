#include "engine/rig/humanoid.h"

#include "engine/anim/pose.h"
#include "engine/core/text.h"

#include <fmt/ranges.h>

#include <cassert>
#include <cmath>

namespace rigscope {

glm::vec3 facingOf(const Model& model, const Humanoid& humanoid) {
    const Pose pose = restPose(model.skeleton);
    const auto towards = [&](Role from, Role to) {
        const int start = humanoid.node(from);
        const int end = humanoid.node(to);
        if (start == noNode || end == noNode) return glm::dvec3(0);
        assert(model.skeleton.contains(start) && model.skeleton.contains(end));
        return glm::dvec3(originOf(pose.model[end])) - glm::dvec3(originOf(pose.model[start]));
    };
    glm::dvec3 left = towards(Role::rightUpperLeg, Role::leftUpperLeg);
    if (left == glm::dvec3(0)) left = towards(Role::rightUpperArm, Role::leftUpperArm);
    glm::dvec3 up = towards(Role::leftUpperLeg, Role::leftUpperArm) + towards(Role::rightUpperLeg, Role::rightUpperArm);
    if (up == glm::dvec3(0)) up = towards(Role::hips, Role::head);
    // A stoop does not make it face the floor.
    if (up.y >= glm::length(up) / 2) up = {0, 1, 0};
    const glm::dvec3 forward = glm::cross(left, up);
    return std::isnormal(glm::length(forward)) ? glm::vec3(glm::normalize(forward)) : glm::vec3(0, 0, 1);
}

Findings doubtfulRoles(const Model& model, const Humanoid& humanoid) {
    std::vector<std::string> entries;
    const RoleMatch* first = nullptr;
    for (const Role role : mainRoles) {
        const RoleMatch& match = humanoid[role];
        if (match.node == noNode || match.confidence >= Humanoid::doubtful) continue;
        entries.push_back(fmt::format("{} ('{}')", lowerCase(describe(role)), model.skeleton.label(match.node)));
        if (!first) first = &match;
    }
    if (!first) return {};
    const std::string bone = model.skeleton.label(first->node);
    return {{.id = "doubtful-role",
             .file = model.file,
             .message =
                 fmt::format("{} may have the wrong bone: {}. For '{}', {}.", counted(entries.size(), "humanoid role"),
                             fmt::join(entries, ", "), bone, first->reason),
             .fix = "Check the bone map, and choose the right bone for any role that is wrong.",
             .bone = bone}};
}

} // namespace rigscope
