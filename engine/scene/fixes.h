#pragma once

#include "engine/inspect/engine_profile.h"
#include "engine/scene/scene.h"

namespace rigscope {

/// The edits that remove a finding.
struct Fix {
    enum class Effect : std::uint8_t {
        keepsLook,  ///< It is refused if it turns out to move a vertex visibly.
        meetsNeed,  ///< It moves what an engine or a binding would have moved much further.
        changesLook ///< It is applied only when asked for.
    };

    std::string title; ///< As on a button.
    Effect effect = Effect::keepsLook;
    ModelRecipe ofModel = {};
    ClipRecipe ofClips = {};
    std::optional<ClipRef> clip = {}; ///< Without one, every clip that those edits change gets them.
    std::function<void(Workspace&)> ofBinding = {};
    float tolerance = 0.001F; ///< How far one that keeps the look may move a vertex, as a share of the model's size.
};

/// The ways to fix one of the scene's findings, the usual one first. Empty if there is none, or it is applied already.
/// `engines` are those of the workspace. It derives nothing, and so is quick.
[[nodiscard]] std::vector<Fix> fixesFor(const Scene& scene, std::span<const EngineProfile> engines,
                                        const Finding& finding);

/// The ids of all findings that may have a fix.
[[nodiscard]] std::vector<std::string> fixableIds();

/// What a game-ready file needs though no check reports it, each with the id of the nearest finding.
[[nodiscard]] std::vector<std::pair<std::string, Fix>> routineFixes(const Character& character);

/// The edits that make a root bone, if there is none, and move the clip's root motion to it.
[[nodiscard]] Fix rootMotionFix(const Character& character, const ClipRef& clip);

/// Whether all of them read rotations that are packed into 16 bits.
[[nodiscard]] bool readPackedKeys(std::span<const EngineProfile> engines);

} // namespace rigscope
