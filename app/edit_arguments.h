#pragma once

#include "engine/inspect/engine_profile.h"
#include "engine/rig/conventions.h"
#include "engine/scene/scene.h"

namespace rigscope {

/// The options that add edits to those of the workspace.
struct EditArguments {
    bool inPlace = false;
    bool rootMotion = false;
    bool withTurning = false;
    bool closeLoop = false;
    bool mirror = false;
    bool bakeSprings = false;
    std::optional<float> framesPerSecond = {};
    std::optional<float> reduce = {};
    std::optional<float> scale = {};
    std::optional<BoneConvention> convention = {};
    std::vector<std::string> clipNames = {}; ///< Each is OLD=NEW.
    std::vector<std::string> boneNames = {};
    std::vector<std::string> sockets = {}; ///< Each is NAME=BONE.

    /// `clips` are those that will be written. They keep their indices. Fails on an edit that cannot be made.
    [[nodiscard]] Result<Scene> applyTo(const Scene& scene, std::span<const int> clips,
                                        std::span<const EngineProfile> engines, Findings& warnings) const;
};

} // namespace rigscope
