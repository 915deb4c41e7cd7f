#pragma once

#include "engine/rig/humanoid.h"

namespace rigscope {

enum class BoneConvention : std::uint8_t { mixamo, unreal, godot, vrm };
inline constexpr std::array<std::string_view, 4> boneConventionNames = {"mixamo", "unreal", "godot", "vrm"};

/// What that convention calls the role's bone. Empty if it has none such.
[[nodiscard]] std::string conventionalName(Role role, BoneConvention convention);

/// From each bone's Skeleton::label to its name in the convention, where they differ. A node with no role that has one
/// of those names gets "_old" added. `humanoid` must be that of the skeleton.
[[nodiscard]] std::map<std::string, std::string> renamesFor(BoneConvention convention, const Skeleton& skeleton,
                                                            const Humanoid& humanoid);

} // namespace rigscope
