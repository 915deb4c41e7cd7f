#include "engine/model/dual_quaternion.h"

#include "engine/model/skinning.h"

#include <algorithm>

namespace rigscope {

DualJoint::DualJoint(const glm::mat4& entry)
    : real(decompose(entry).rotation), dual(0.5F * glm::quat(0, originOf(entry)) * real),
      stretch(glm::transpose(glm::mat3_cast(real)) * glm::mat3(entry)) {}

bool usesDualQuaternions(const Primitive& primitive, Skinning skinning) {
    return skinning == Skinning::asInFile ? !primitive.dualQuaternionShares.empty()
                                          : skinning == Skinning::dualQuaternion;
}

glm::vec3 skinWithDualQuaternions(std::span<const DualJoint> joints, std::span<const Influence> influences,
                                  const glm::vec3& position) {
    const glm::quat strongest = joints[mainJointOf(influences)].real;
    glm::quat real(0, 0, 0, 0);
    glm::quat dual(0, 0, 0, 0);
    glm::vec3 stretched(0);
    float sum = 0;
    for (const auto& [index, weight] : influences) {
        if (weight == 0) continue;
        const DualJoint& joint = joints[index];
        const float shorterWay = glm::dot(joint.real, strongest) < 0 ? -weight : weight;
        real += shorterWay * joint.real;
        dual += shorterWay * joint.dual;
        stretched += weight * (joint.stretch * position);
        sum += weight;
    }
    const float length = std::max(glm::length(real), 1e-12F);
    const glm::quat move = dual / length * glm::conjugate(real / length);
    return real / length * (stretched / sum) + 2.F * glm::vec3(move.x, move.y, move.z);
}

} // namespace rigscope
