#pragma once

#include "engine/core/bone_names.h"
#include "engine/inspect/binding_report.h"
#include "engine/model/bounds.h"
#include "engine/scene/workspace.h"

#include <map>
#include <vector>

namespace rigscope {

/// The outcome of loading each of a workspace's files.
using LoadedFiles = std::map<std::filesystem::path, Result<ModelPtr>>;

/// Null if the file is not there or could not be loaded.
[[nodiscard]] ModelPtr modelOf(const LoadedFiles& files, const std::filesystem::path& file);

/// A file that clips come from.
struct ClipSource {
    std::filesystem::path file;
    ModelPtr model = {}; ///< Null while the file cannot be loaded.
    BoneMap boneMap = {};
    int firstClip = 0; ///< In Character::clips.
    int clipCount = 0;
    BindingReport report = {};
};

/// A sequence that could be cut.
struct CutSequence {
    int take = 0; ///< In Character::clips.
    Cut cut = {};
};

/// A model with the clips of all its clip files bound to it by name. This is the only place where they are merged,
/// for the window, the commands and export alike.
struct Character {
    /// A character whose file is missing has an empty model.
    Character(const Workspace& workspace, const LoadedFiles& files);

    [[nodiscard]] const Skeleton& skeleton() const { return model->skeleton; }

    /// Sequences come last in `clips`, from this index on.
    [[nodiscard]] int firstSequence() const { return clips.size() - static_cast<int>(sequences.size()); }

    /// The index in `sources`. For a sequence, that of its take.
    [[nodiscard]] int sourceOf(int clip) const;

    /// The clip as its own file has it.
    [[nodiscard]] const Clip& authored(int clip) const;

    /// The clip as an engine that binds by index would play it. The character's own clips are unchanged.
    [[nodiscard]] Clip boundByIndex(int clip) const;

    /// Why the clips of that source may not look as they were authored.
    [[nodiscard]] Findings warningsFor(int source) const;

    [[nodiscard]] ClipRef refOf(int clip) const;
    [[nodiscard]] std::optional<int> find(const ClipRef& ref) const;

    /// The clip's name, with its file's where another clip has the same.
    [[nodiscard]] std::string clipTitle(int clip) const;

    /// The plainest clip with that lower-case word in its name.
    [[nodiscard]] std::optional<int> clipNamedLike(std::string_view word) const;

    /// An idle clip if there is one, else the first.
    [[nodiscard]] std::optional<int> defaultClip() const;

    /// The nearest ancestor that is a bone, or noNode.
    [[nodiscard]] int boneParent(int node) const;

    /// Whether it is a bone on the ground under a whole rig. It is no limb, so it is not drawn or picked like one.
    [[nodiscard]] bool isGroundRoot(int node) const;

    ModelPtr model;
    int skin = 0;
    std::vector<ClipSource> sources; ///< The character's own file first.
    ClipSet clips;
    std::vector<CutSequence> sequences;
    Findings sequenceFaults;
    std::vector<int> joints;            ///< The skin's, in the file's order.
    std::vector<bool> isBone;           ///< For each node.
    std::vector<Side> sides;            ///< For each node.
    std::vector<std::string> meshNames; ///< For each mesh instance; no two are equal.
    Pose rest;
    Bounds restBounds;
    QuickBounds quickBounds;

private:
    void addSequence(const Sequence& sequence);
};

/// Whether it is a name that an exporter gives to every clip.
[[nodiscard]] bool isStockClipName(std::string_view name);

/// A morph target's name, or "(target 2)" for one that has none.
[[nodiscard]] std::string morphLabel(const Node& node, std::size_t target);

} // namespace rigscope
