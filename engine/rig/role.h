#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace rigscope {

/// The bones of a humanoid, as VRM 1.0 names them. Left and right are the character's own.
// clang-format off
enum class Role : std::uint8_t {
    hips, spine, chest, upperChest, neck, head, leftEye, rightEye, jaw,
    leftUpperLeg, leftLowerLeg, leftFoot, leftToes,
    rightUpperLeg, rightLowerLeg, rightFoot, rightToes,
    leftShoulder, leftUpperArm, leftLowerArm, leftHand,
    rightShoulder, rightUpperArm, rightLowerArm, rightHand,
    leftThumbMetacarpal, leftThumbProximal, leftThumbDistal,
    leftIndexProximal, leftIndexIntermediate, leftIndexDistal,
    leftMiddleProximal, leftMiddleIntermediate, leftMiddleDistal,
    leftRingProximal, leftRingIntermediate, leftRingDistal,
    leftLittleProximal, leftLittleIntermediate, leftLittleDistal,
    rightThumbMetacarpal, rightThumbProximal, rightThumbDistal,
    rightIndexProximal, rightIndexIntermediate, rightIndexDistal,
    rightMiddleProximal, rightMiddleIntermediate, rightMiddleDistal,
    rightRingProximal, rightRingIntermediate, rightRingDistal,
    rightLittleProximal, rightLittleIntermediate, rightLittleDistal,
};
// clang-format on
constexpr int roleCount = static_cast<int>(Role::rightLittleDistal) + 1;

/// The hips, the head, and the three joints of each limb.
inline constexpr std::array mainRoles = {
    Role::hips,          Role::head,          Role::leftUpperArm,  Role::leftLowerArm, Role::leftHand,
    Role::rightUpperArm, Role::rightLowerArm, Role::rightHand,     Role::leftUpperLeg, Role::leftLowerLeg,
    Role::leftFoot,      Role::rightUpperLeg, Role::rightLowerLeg, Role::rightFoot};

/// "leftUpperArm".
[[nodiscard]] std::string_view toString(Role role);
[[nodiscard]] std::optional<Role> roleNamed(std::string_view name);

/// "Left upper arm".
[[nodiscard]] std::string describe(Role role);

[[nodiscard]] constexpr Role roleAfter(Role role, int steps) {
    return static_cast<Role>(static_cast<int>(role) + steps);
}

} // namespace rigscope
