#pragma once

#include "app/retarget_arguments.h"
#include "engine/anim/player.h"
#include "engine/inspect/engine_profile.h"
#include "engine/scene/pose_evaluator.h"

#include <optional>
#include <string>
#include <vector>

namespace rigscope {

/// FILE, --clips, --skin and --retarget.
struct SceneArguments {
    std::string file;
    std::vector<std::string> clipFiles = {};
    std::optional<int> skin = {};
    RetargetArguments retarget = {};

    [[nodiscard]] Result<Workspace> workspace() const;

    /// Props are loaded only if `attachments` is given: those, and the workspace's own.
    [[nodiscard]] Result<Scene> load(TextureLoad textures, const std::vector<Attachment>* attachments = nullptr) const;
};

/// Fails if the workspace names a skin that its character lacks.
[[nodiscard]] Result<> checkSkin(const Scene& scene);

/// The first clip of that name, with a warning if there are more. Fails with the nearest names.
[[nodiscard]] Result<int> findClip(const Character& character, const std::string& name, Findings& warnings);

/// The options that choose a pose.
struct PoseRequest {
    enum class Bind : std::uint8_t { name, index };

    SceneArguments scene;
    std::optional<std::string> clip;
    std::optional<int> clipIndex;
    double time = 0;
    Wrap wrap = Wrap::once;
    Bind bind = Bind::name;
    std::optional<std::string> blend;
    std::optional<double> blendTime;
    float weight = 0.5F;
    bool workspaceBlend = false;
    std::optional<std::string> engine;
    Skinning skinning = Skinning::asInFile;

    /// What it asks for, with --time as its time 0. Adds to `warnings` whatever may make the pose another than the one
    /// that was meant.
    [[nodiscard]] Result<SceneMotion> motion(const Scene& loaded, Findings& warnings) const;

    /// The index of the clip that it asks for, if any.
    [[nodiscard]] Result<std::optional<int>> clipIn(const Character& character, Findings& warnings) const;
};

} // namespace rigscope
