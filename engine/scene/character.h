#pragma once

#include "engine/model/character_rig.h"
#include "engine/scene/clip_source.h"

#include <map>
#include <vector>

namespace rigscope {

/// The outcome of loading each of a workspace's files.
using LoadedFiles = std::map<std::filesystem::path, Result<ModelPtr>>;

/// Null if the file is not there or could not be loaded.
[[nodiscard]] ModelPtr modelOf(const LoadedFiles& files, const std::filesystem::path& file);

struct Reshaping;

/// A subclip that could be made.
struct CutSequence {
    int take = 0; ///< In Character::clips; -1 for a clip that is generated.
    Cut cut = {};
    bool isBlend = false; ///< A baked one. Its take is then only one of its clips.
};

/// One of a character's clips: what it is, where it comes from, and how it was made.
struct ClipEntry {
    ClipRef id;
    int source = 0;                    ///< In Character::sources. For a subclip, that of its take.
    int indexInSource = 0;             ///< Among that file's clips; -1 for one that is generated.
    std::shared_ptr<const Clip> input; ///< That clip, bound to the character.
    ClipRecipe recipe = {};            ///< All that is done to it, a subclip's trimming too.
    std::shared_ptr<const DerivedClip> derived = {};

    [[nodiscard]] bool isSubclip() const { return id.file.empty(); }
};

/// The result of a workspace's files and edits: its rig, and all its clips bound and edited. The window, the commands,
/// the checks and export all take theirs from here. Immutable.
struct Character : CharacterRig {
    /// Whatever `earlier` made from the same source, recipe and rig is shared with it, not made again. The rest is made
    /// on every core. A character whose file is missing has an empty model.
    Character(const Workspace& workspace, const LoadedFiles& files, const Character* earlier = nullptr);

    /// Subclips come last in `clips`, from this index on.
    [[nodiscard]] int firstSequence() const { return clips.size() - static_cast<int>(sequences.size()); }

    /// The index in `sources`; -1 for no clip. For a subclip, that of its take.
    [[nodiscard]] int sourceOf(int clip) const { return clips.at(clip) ? entries[clip].source : -1; }

    /// The clip as its own file has it. Here and in the next four, it must exist.
    [[nodiscard]] const Clip& authored(int clip) const;

    /// The clip as an engine that binds by index would play it. The character's own clips are unchanged, and so are
    /// retargeted ones, which reach an engine only through export.
    [[nodiscard]] Clip boundByIndex(int clip) const;

    /// The clip as an engine would bind its file, by name or by index, also if it is retargeted here.
    [[nodiscard]] Clip boundAsInEngine(int clip, bool byIndex) const;

    /// The clip on its own file's skeleton, in step with the edited one.
    [[nodiscard]] Clip onOwnRig(int clip) const;

    /// The clip with all its edits but In Place.
    [[nodiscard]] Clip withRootMotion(int clip) const;

    /// Of the file's whole clip, before any edits. It must be a retargeted one.
    [[nodiscard]] RetargetQuality retargetQuality(int clip) const;

    /// The index that a node of `authoredModel` has now; noNode if an edit has removed it.
    [[nodiscard]] int editedNode(int authored) const;
    /// Why the clips of that source may not look as they were authored.
    [[nodiscard]] Findings warningsFor(int source) const;

    [[nodiscard]] ClipRef refOf(int clip) const { return clips.at(clip) ? entries[clip].id : ClipRef(); }
    [[nodiscard]] std::optional<int> find(const ClipRef& ref) const;

    /// What that clip is called now; if it is missing, what its file called it.
    [[nodiscard]] std::string nameOf(const ClipRef& ref) const;

    /// The clip that a finding names; of several, the one from the finding's file.
    [[nodiscard]] std::optional<int> clipOf(const Finding& finding) const;

    /// The clip's name, with its file's where another clip has the same.
    [[nodiscard]] std::string clipTitle(int clip) const;

    /// The plainest clip with that lower-case word in its name. "Jump_Idle" is a jump, and so no idle.
    [[nodiscard]] std::optional<int> clipNamedLike(std::string_view word) const;

    /// An idle clip if there is one, else a walk, else the first.
    [[nodiscard]] std::optional<int> defaultClip() const;

    ModelPtr authoredModel; ///< `model` before its edits; null while its file is missing.
    ModelPtr namedModel;    ///< That with only its renames: what the clip files are bound to. Never null.
    ModelRecipe modelRecipe;
    std::map<std::size_t, std::vector<Error>> skippedModelEdits; ///< By their places in the recipe.
    RetargetSide side;                                           ///< Workspace::characterSide.
    Result<Humanoid> humanoid;                                   ///< The error says why it is none.
    float frontYaw = 0; ///< Degrees to add to a camera's yaw for it to face the character: a multiple of 90.
    std::vector<std::string> meshNames; ///< For each mesh instance, as the file has them; no two are equal.
    std::vector<ClipSource> sources;    ///< The character's own file first.
    ClipSet clips;
    std::vector<ClipEntry> entries; ///< For each of `clips`.
    std::vector<CutSequence> sequences;
    Findings sequenceFaults;
    std::map<std::string, Error> failedSubclips; ///< Those of sequenceFaults, by the subclip's name.
    Findings editFaults;                         ///< The edits that are kept but could not be applied.

private:
    class Deriver;

    std::shared_ptr<const Reshaping> reshaping_; ///< Null if the recipe only renames.
    std::map<ClipRef, int> byId_;
};

/// Whether both workspaces make the same character of the same files.
[[nodiscard]] bool makeSameCharacter(const Workspace& a, const Workspace& b);

/// Whether it is a name that an exporter gives to every clip.
[[nodiscard]] bool isStockClipName(std::string_view name);

/// What a note is on, such as "Run, frame 8, upperarm.l".
[[nodiscard]] std::string describePlace(const Character& character, const Note& note);

/// A morph target's name, or "(target 2)" for one that has none.
[[nodiscard]] std::string morphLabel(const Node& node, std::size_t target);

} // namespace rigscope
