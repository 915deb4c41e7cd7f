#pragma once

#include "engine/inspect/engines/verdict.h"
#include "engine/scene/scene.h"

namespace rigscope {

/// How one engine plays a character.
struct EngineVerdict {
    EngineProfile engine;
    Basis basis = Basis::docs;                    ///< The profile's, but `tested` only for glTF, which the tests play.
    std::vector<engines::ClipVerdict> clips = {}; ///< For each of the character's.
    std::optional<engines::ClipVerdict> atRest = {}; ///< Only for a character with no clips.

    /// A table of verdicts has a row for each clip, or one for the rest pose.
    [[nodiscard]] const engines::ClipVerdict& atRow(std::size_t row) const { return atRest ? *atRest : clips[row]; }
};

/// "tested", "from its source" or "from its docs".
[[nodiscard]] std::string_view describe(Basis basis);

/// What the workspace calls the engine whose profile has that name: it may be a path. Else the name itself.
[[nodiscard]] std::string engineAsChosen(const Workspace& workspace, const EngineProfiles& profiles,
                                         const std::string& name);

/// The profiles of the workspace's engines, without those that cannot be found.
[[nodiscard]] std::vector<EngineProfile> enginesOf(const Workspace& workspace, const EngineProfiles& profiles);
/// Whether any of them finds nothing but joints by name, so that a socket has to be one.
[[nodiscard]] bool attachOnlyToJoints(std::span<const EngineProfile> engines);

/// How a clip, which must exist, gets to an engine. One that is edited or retargeted does so through export, in the
/// character's own file; any other in the file that it comes from.
[[nodiscard]] engines::Delivery deliveryOf(const Character& character, int clip);

/// Plays every clip in every engine, on every core. After a stop, the rest are left as `same`.
[[nodiscard]] std::vector<EngineVerdict>
judgeInEngines(const Character& character, std::span<const EngineProfile> profiles, const Progress& progress = {});

} // namespace rigscope
