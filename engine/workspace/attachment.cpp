#include "engine/workspace/attachment.h"

#include "engine/core/bone_names.h"

#include <glm/gtc/matrix_transform.hpp>

namespace rigscope {
namespace {

glm::mat4 flipAxis(int axis) {
    glm::mat4 flip(1);
    flip[axis][axis] = -1;
    return flip;
}

int largestAxis(const glm::vec3& vector) {
    const glm::vec3 size = glm::abs(vector);
    if (size.x >= size.y && size.x >= size.z) return 0;
    return size.y >= size.z ? 1 : 2;
}

} // namespace

std::optional<glm::mat4> attachmentWorld(const Skeleton& skeleton, const Pose& pose, const Attachment& attachment,
                                         const glm::mat4& instance) {
    const std::optional<glm::mat4> bone = modelTransform(skeleton, pose, attachment.bone);
    return bone ? std::optional(instance * *bone * toMatrix(attachment.grip)) : std::nullopt;
}

std::optional<Attachment> mirrorAttachment(const Skeleton& skeleton, const Attachment& attachment) {
    const std::optional<int> bone = skeleton.find(attachment.bone);
    const std::optional<int> twin = skeleton.find(mirroredName(attachment.bone).value_or(""));
    if (!bone || !twin) return {};

    // Rigs differ in which of a twin's axes they flip, so the grip is mirrored through the model's space.
    const Pose rest = restPose(skeleton);
    const glm::mat4 reflection = flipAxis(largestAxis(originOf(rest.model[*bone]) - originOf(rest.model[*twin])));
    glm::mat4 toTwin = glm::inverse(glm::mat3(rest.model[*twin])) * glm::mat3(reflection * rest.model[*bone]);
    if (!isFinite(toTwin)) return {};
    // Where the twins' axes pair up but for a slightly uneven rest pose, the pairing is what the rigger meant.
    const glm::mat4 paired(glm::round(toTwin[0]), glm::round(toTwin[1]), glm::round(toTwin[2]), toTwin[3]);
    if (glm::distance(paired[0], toTwin[0]) + glm::distance(paired[1], toTwin[1]) +
            glm::distance(paired[2], toTwin[2]) <
        0.3F)
        toTwin = paired;

    Attachment mirrored{skeleton.node(*twin).name, attachment.file};
    const glm::mat4 unscaled = toMatrix({attachment.grip.translation, attachment.grip.rotation});
    // Props are mostly symmetric in their own x, so flipping that undoes the mirror with the least change.
    mirrored.grip = decompose(toTwin * unscaled * (glm::determinant(toTwin) < 0 ? flipAxis(0) : glm::mat4(1)));
    mirrored.grip.scale = attachment.grip.scale;
    mirrored.name = mirroredName(attachment.name).value_or("");
    return mirrored;
}

} // namespace rigscope
