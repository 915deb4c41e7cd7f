#include "engine/scene/ik_preview.h"

#include "engine/model/hierarchy.h"

namespace rigscope {
namespace {

/// The second hand takes the first one's grip in mirror image, where the rig has a twin for it.
void holdWithSecondHand(const Character& character, const Attachment& attachment, const glm::vec3& point, Pose& pose) {
    const Skeleton& skeleton = character.skeleton();
    const Result<Limb> arm = secondArmOf(character, attachment);
    const std::optional<glm::mat4> prop = attachmentWorld(skeleton, pose, attachment);
    if (!arm || !prop) return;
    glm::mat4 hand = pose.model[arm->end];
    hand[3] = *prop * glm::vec4(point, 1);
    if (const std::optional<Attachment> twin = mirrorAttachment(skeleton, attachment);
        twin && carries(skeleton, arm->end, skeleton.find(twin->bone).value_or(noNode)))
        hand = *prop * toMatrix({point}) * glm::inverse(attachmentWorld(skeleton, pose, *twin).value_or(hand)) *
               pose.model[arm->end];
    if (!isFinite(hand)) return;
    const glm::vec3 back = -Camera{.yaw = character.frontYaw, .pitch = 0}.axes()[2];
    reachWithLimb(skeleton, *arm, {.target = originOf(hand), .bendHint = back}, pose);
    orientNode(skeleton, arm->end, decompose(hand).rotation, 1, pose);
}

void lookAt(const Character& character, const Humanoid& roles, const glm::vec3& target, Pose& pose) {
    const glm::vec3 facing = facingOf(*character.model, roles);
    for (const auto& [role, weight] : {std::pair(Role::neck, 0.4F), {Role::head, 1}}) {
        const int node = roles.node(role);
        if (node == noNode || glm::determinant(character.rest.model[node]) == 0) continue;
        aimNode(character.skeleton(), node, {.forward = glm::inverse(glm::mat3(character.rest.model[node])) * facing},
                {.target = target, .up = {0, 1, 0}, .weight = weight, .maxDegrees = 60}, pose);
    }
}

} // namespace

Result<Limb> secondArmOf(const Character& character, const Attachment& attachment) {
    if (!character.humanoid) return errorOf(character.humanoid);
    const Humanoid& roles = *character.humanoid;
    const Skeleton& skeleton = character.skeleton();
    const bool isInLeft =
        carries(skeleton, roles.node(Role::leftUpperArm), skeleton.find(attachment.bone).value_or(noNode));
    const Limb arm =
        isInLeft ? Limb{roles.node(Role::rightUpperArm), roles.node(Role::rightLowerArm), roles.node(Role::rightHand)}
                 : Limb{roles.node(Role::leftUpperArm), roles.node(Role::leftLowerArm), roles.node(Role::leftHand)};
    if (!carries(skeleton, arm.start, arm.middle) || !carries(skeleton, arm.middle, arm.end))
        return fail("its {} arm is no chain of upper arm, lower arm and hand", isInLeft ? "right" : "left");
    return arm;
}

void applyIkPreview(const Scene& scene, Pose& pose) {
    const Character& character = *scene.character;
    if (const std::optional<glm::vec3>& target = scene.workspace.lookAt; target && character.humanoid)
        lookAt(character, *character.humanoid, *target, pose);
    for (const Attachment& attachment : scene.workspace.attachments)
        if (attachment.secondHand) holdWithSecondHand(character, attachment, *attachment.secondHand, pose);
}

} // namespace rigscope
