#pragma once

#include "engine/inspect/rig_pair.h"

#include <string>
#include <vector>

namespace rigscope {

enum class BindQuality : std::uint8_t { exact, loose, partial, none };

/// A node that a clip file animates.
struct TrackBinding {
    int node = noNode; ///< In the clip file.
    Match match = Match::none;
    bool bound = false;
    bool moves = false; ///< Whether any key leaves the rest pose.
};

/// How well a file's clips bind to a character.
struct BindingReport {
    std::vector<TrackBinding> tracks = {};
    int boundCount = 0;
    BindQuality quality = BindQuality::exact;
    std::string summary = {};
    Findings warnings = {}; ///< Why a pose from these clips may not be the one that was authored.
};

[[nodiscard]] BindingReport reportBinding(const RigPair& pair);

} // namespace rigscope
