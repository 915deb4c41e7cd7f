#include "engine/rig/conventions.h"

#include "engine/core/text.h"

#include <algorithm>

namespace rigscope {
namespace {

struct PartNames {
    std::string_view vrm; ///< Without the side.
    std::string_view mixamo;
    std::string_view unreal;
};

constexpr auto partNames = std::to_array<PartNames>({
    {"hips", "Hips", "pelvis"},
    {"spine", "Spine", "spine_01"},
    {"chest", "Spine1", "spine_02"},
    {"upperChest", "Spine2", "spine_03"},
    {"neck", "Neck", "neck_01"},
    {"head", "Head", "head"},
    {"Eye", "Eye", ""},
    {"UpperLeg", "UpLeg", "thigh"},
    {"LowerLeg", "Leg", "calf"},
    {"Foot", "Foot", "foot"},
    {"Toes", "ToeBase", "ball"},
    {"Shoulder", "Shoulder", "clavicle"},
    {"UpperArm", "Arm", "upperarm"},
    {"LowerArm", "ForeArm", "lowerarm"},
    {"Hand", "Hand", "hand"},
});

} // namespace

std::string conventionalName(Role role, BoneConvention convention) {
    std::string vrm(toString(role));
    if (convention == BoneConvention::vrm) return vrm;
    if (convention == BoneConvention::godot) return static_cast<char>(vrm[0] - 'a' + 'A') + vrm.substr(1);

    std::string side;
    if (vrm.starts_with("left")) side = "Left";
    if (vrm.starts_with("right")) side = "Right";
    std::string mixamo;
    std::string unreal;
    if (const int finger = static_cast<int>(role) - static_cast<int>(Role::leftThumbMetacarpal); finger >= 0) {
        const char* name = std::array{"Thumb", "Index", "Middle", "Ring", "Pinky"}[finger / 3 % 5];
        mixamo = fmt::format("Hand{}{}", name, finger % 3 + 1);
        unreal = fmt::format("{}_0{}", lowerCase(name), finger % 3 + 1);
    } else if (const auto* part =
                   std::ranges::find(partNames, std::string_view(vrm).substr(side.size()), &PartNames::vrm);
               part != partNames.end()) {
        mixamo = part->mixamo;
        unreal = part->unreal;
    }
    if (convention == BoneConvention::mixamo) return mixamo.empty() ? "" : "mixamorig:" + side + mixamo;
    return unreal.empty() || side.empty() ? unreal : unreal + "_" + lowerCase(side.substr(0, 1));
}

std::map<std::string, std::string> renamesFor(BoneConvention convention, const Skeleton& skeleton,
                                              const Humanoid& humanoid) {
    std::map<std::string, std::string> names;
    for (int role = 0; role < roleCount; ++role)
        if (std::string name = conventionalName(static_cast<Role>(role), convention);
            humanoid.roles[role].node != noNode && !name.empty())
            names[skeleton.label(humanoid.roles[role].node)] = std::move(name);
    for (const auto& [old, name] : std::map(names))
        if (skeleton.find(name)) names.emplace(name, name + "_old");
    std::erase_if(names, [](const auto& rename) { return rename.first == rename.second; });
    return names;
}

} // namespace rigscope
