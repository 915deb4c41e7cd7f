#pragma once

#include "engine/anim/name_matching.h"
#include "engine/core/finding.h"
#include "engine/edit/recipe.h"
#include "engine/inspect/thresholds.h"
#include "engine/view/camera.h"
#include "engine/workspace/attachment.h"
#include "engine/workspace/crowd_setup.h"
#include "engine/workspace/motion_setup.h"
#include "engine/workspace/retargeting.h"
#include "engine/workspace/review.h"

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace rigscope {

struct ClipFile {
    std::filesystem::path file;
    BoneMap boneMap = {};
    bool retargets = false; ///< Otherwise its clips are bound by name, and `retargeting` is only kept.
    Retargeting retargeting = {};

    bool operator==(const ClipFile&) const = default;
};

struct MutedFinding {
    std::string id;
    std::filesystem::path file = {};
    std::string bone = {};
    std::string clip = {};

    bool operator==(const MutedFinding&) const = default;

    [[nodiscard]] static MutedFinding of(const Finding& finding);
};

struct EditedModel {
    std::filesystem::path file;
    ModelRecipe edits = {};

    bool operator==(const EditedModel&) const = default;
};

struct EditedClip {
    ClipRef clip;
    ClipRecipe edits = {};

    bool operator==(const EditedClip&) const = default;
};

/// What export writes of a character.
struct ExportSetup {
    bool visibleOnly = false; ///< Leaves out the hidden meshes.
    bool withProps = false;
    bool animationOnly = false; ///< Leaves out all meshes and props.
    bool socketsAsJoints = false;
    bool split = false;     ///< A file for each clip.
    int largestTexture = 0; ///< The longest side that a texture may keep, in pixels. 0 for no limit.

    bool operator==(const ExportSetup&) const = default;

    [[nodiscard]] bool includesProps() const { return withProps && !animationOnly; }
    [[nodiscard]] bool leavesOut(bool meshIsHidden) const { return animationOnly || (visibleOnly && meshIsHidden); }
};

/// Everything that the user has set up, as plain data. It refers to bones, meshes and clips by name, so nothing is
/// lost while a file is missing. Paths are absolute here, and relative in a saved file.
struct Workspace {
    std::filesystem::path character = {};
    int skin = 0;
    Transform placement = {};
    std::set<std::string> hiddenMeshes = {}; ///< By Character::meshNames.
    std::map<std::string, std::map<std::string, float>> morphWeights =
        {}; ///< By mesh and target; they override the clip.
    std::vector<ClipFile> clipFiles = {};
    std::vector<Attachment> attachments = {};
    std::vector<std::string> requiredBones = {};
    std::vector<std::string> engines = {};
    std::vector<MutedFinding> muted = {};
    Thresholds thresholds = {};
    std::optional<Camera> camera = {};
    ClipRef clip = {}; ///< The one to start with.
    std::vector<Sequence> sequences = {};
    std::vector<EventMarker> events = {};
    std::optional<LoopRange> loopRange = {};
    BlendSetup blend = {};
    MotionView motion = {};
    std::map<std::string, Transform> posedBones = {}; ///< Offsets on top of the clip, each in its bone's own space.
    CrowdSetup crowd = {};

    /// Those of the character apply. Everything else here calls bones by the names that these give them.
    std::vector<EditedModel> modelEdits = {};
    std::vector<EditedClip> clipEdits = {};

    RetargetSide characterSide = {};      ///< The character's roles and reference pose, as far as they are set by hand.
    std::optional<glm::vec3> lookAt = {}; ///< What the head looks at, in the model's space.
    ExportSetup exportSetup = {};
    Review review = {};
    Budget budget = {};
    std::set<std::string> mutedKinds = {};  ///< The ids of findings that are muted wherever they occur.
    std::set<std::string> hiddenBones = {}; ///< Only from the viewport and the tree.
    std::map<std::string, std::filesystem::path> textureFiles = {}; ///< See LoadOptions::textureFiles.
    std::string variant = {};                      ///< One of Model::variants; empty for the file's own look.
    std::map<std::string, float> expressions = {}; ///< A VRM's, by name.
    std::optional<glm::vec2> gaze = {};            ///< Degrees to a VRM's left, and up. It wins over `lookAt`.

    bool operator==(const Workspace&) const = default;

    /// The character, the clip files and the props, each once.
    [[nodiscard]] std::vector<std::filesystem::path> files() const;

    /// Adds it unless it is there already, or is the character.
    void addClipFile(const std::filesystem::path& file);

    void addClipFiles(std::span<const std::filesystem::path> files);

    /// Its clips' edits go with it.
    void removeClipFile(const std::filesystem::path& file);

    /// Makes `file` the character. If it was a clip file, the old character takes its place.
    void switchCharacter(const std::filesystem::path& file);

    /// Makes everything that referred to `from` refer to `to`.
    void relink(const std::filesystem::path& from, const std::filesystem::path& to);

    /// Renames a subclip. Its edits, and the events and blends that use it, follow.
    void renameSequence(int index, const std::string& name);

    [[nodiscard]] bool isMuted(const Finding& finding) const;
};

} // namespace rigscope
