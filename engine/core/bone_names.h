#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rigscope {

enum class Side : std::uint8_t { none, left, right };

/// A bone name taken apart by the conventions of Blender, Mixamo, Unreal, Biped, VRM and Daz.
struct BoneName {
    Side side = Side::none;
    std::vector<std::string> words = {}; ///< Lower case, without the namespace and the side.

    /// The words run together: equal for the two bones of a left/right pair.
    [[nodiscard]] std::string stem() const;
};

[[nodiscard]] BoneName parseBoneName(std::string_view name);
[[nodiscard]] Side sideOf(std::string_view name);
[[nodiscard]] bool areOpposite(Side a, Side b);

/// Whether the names are the left and the right of one bone.
[[nodiscard]] bool areTwins(std::string_view a, std::string_view b);

/// The name of the other side's bone, spelled the same way. Empty for a bone with no side.
[[nodiscard]] std::optional<std::string> mirroredName(std::string_view name);

/// Equal for names that differ only in namespace, case and separators.
[[nodiscard]] std::string looseName(std::string_view name);

/// Whether this is a leaf that exporters add to mark a bone's tip, such as "head_end" or "Bip01 HeadNub".
[[nodiscard]] bool isEndBoneName(std::string_view name);

/// Whether it is named like an IK target, a pole or a control.
[[nodiscard]] bool isControlBoneName(std::string_view name);

/// "Hips" for "mixamorig:Hips" and for "Armature|Hips".
[[nodiscard]] std::string_view withoutNamespace(std::string_view name);

} // namespace rigscope
