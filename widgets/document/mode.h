#pragma once

#include <string_view>

namespace rigscope {

/// What the state that all modes share has to know of the one that is on. Each mode defines its own, in its folder
/// under widgets/modes; the default is the mode that the window starts in.
struct Mode {
    std::string_view name = "Preview";
    bool playsBlend = false;  ///< Playback runs the workspace's blend in place of a clip.
    bool runsCrowd = false;   ///< The crowd is prepared, and has a camera of its own.
    bool judgesClips = false; ///< Clips play as bound by name: not retargeted, limited or posed by hand.
    bool posesByHand = true;  ///< The gizmo may pose the selected bone.
    bool hasGizmo = false;    ///< Its stage always offers one.

    bool comparesVersions = false; ///< The character is compared with its older version, if it has one.

    bool operator==(const Mode&) const = default;
};

} // namespace rigscope
