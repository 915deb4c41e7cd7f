#include "engine/core/text.h"
#include "engine/io/gltf/import_steps.h"

#include <array>
#include <set>

namespace rigscope::gltf {
namespace {

/// A role by its VRM 1.0 name, and the object that gives its node.
using HumanBones = std::vector<std::pair<std::string, const Json*>>;

/// VRM 1.0 and its animations key the bones by their roles.
HumanBones keyedBones(const Json& bones) {
    HumanBones entries;
    if (bones.is_object())
        for (const auto& [role, bone] : bones.items()) entries.emplace_back(role, &bone);
    return entries;
}

/// VRM 0.x lists them, and names a thumb's joints like a finger's.
HumanBones listedBones(const Json& bones) {
    HumanBones entries;
    for (const Json& bone : bones) {
        const Json& name = member(bone, "bone");
        if (!name.is_string()) continue;
        std::string role = name;
        const std::string side = role.starts_with("left") ? "left" : "right";
        if (role == side + "ThumbProximal")
            role = side + "ThumbMetacarpal";
        else if (role == side + "ThumbIntermediate")
            role = side + "ThumbProximal";
        entries.emplace_back(std::move(role), &bone);
    }
    return entries;
}

void fillHumanoidTable(Import& state, const HumanBones& entries) {
    std::map<std::string, int>& table = state.model.humanoidTable;
    std::set<int> taken;
    std::vector<std::string> faulty;
    for (const auto& [role, bone] : entries) {
        const Json& node = member(*bone, "node");
        // Exporters write null or -1 for a bone that the avatar lacks.
        if (bone->is_null() || node == -1) continue;
        const bool exists = node.is_number_unsigned() && node.get<std::size_t>() < state.nodeIndex.size();
        if (exists && !table.contains(role) && taken.insert(node.get<int>()).second)
            table.emplace(role, state.nodeIndex[node.get<int>()]);
        else
            faulty.push_back(role);
    }
    if (!faulty.empty())
        state.warn("bad-vrm-table",
                   fmt::format("The VRM's humanoid table is ignored for {}: the node is missing, or is listed twice.",
                               quotedList(faulty)),
                   "Assign those bones in the exporter's humanoid settings.");
}

} // namespace

void importVrm(Import& state) {
    // A file that was upgraded may have kept its older table too.
    constexpr auto flavours = std::to_array<std::pair<const char*, const char*>>(
        {{"VRMC_vrm", "VRM 1.0"}, {"VRMC_vrm_animation", "VRM Animation 1.0"}, {"VRM", "VRM 0.x"}});
    for (const auto& [name, flavour] : flavours) {
        const Json& extension = extensionIn(state.document.json, name);
        if (!extension.is_object()) continue;
        state.model.source.flavour = flavour;
        const Json& bones = member(member(extension, "humanoid"), "humanBones");
        fillHumanoidTable(state, bones.is_array() ? listedBones(bones) : keyedBones(bones));
        return;
    }
}

} // namespace rigscope::gltf
