#pragma once

#include "engine/anim/clip_set.h"
#include "engine/anim/name_matching.h"

#include <optional>
#include <span>
#include <vector>

namespace rigscope {

/// Which node of a character each node of another file drives. Binding a clip rewrites its channels once, so playing
/// it costs no more than playing the character's own. It keeps no reference to either skeleton.
class Binding {
public:
    Binding() = default;

    /// Each channel goes to the node of its name, and other nodes stay at rest.
    [[nodiscard]] static Binding byName(const Skeleton& character, const Skeleton& source, const BoneMap& map = {});

    /// The bug on purpose: joint i of the character takes the whole local transform of the source's joint i.
    [[nodiscard]] static Binding byIndex(const Skeleton& character, std::span<const int> characterJoints,
                                         const Skeleton& source, std::span<const int> sourceJoints);

    /// For each node of the source.
    [[nodiscard]] std::span<const NodeMatch> matches() const { return matches_; }

    /// Whether the morph weights of that source node have a place in the character.
    [[nodiscard]] bool bindsMorphsOf(int sourceNode) const { return morphs_.contains(sourceNode); }

    /// The clip for the character. Empty if `clip` does not belong to the source skeleton.
    [[nodiscard]] std::optional<Clip> bind(const Clip& clip) const;

private:
    /// Where one of the character's morph targets gets its weight.
    struct MorphSource {
        int slot = -1; ///< In the source node; -1 to stay at rest.
        float restWeight = 0;
    };

    Binding(const Skeleton& character, const Skeleton& source, std::vector<NodeMatch> matches);
    static std::vector<MorphSource> matchMorphs(const Node& target, const Node& source);
    static std::shared_ptr<const Curve> rearranged(std::shared_ptr<const Curve> curve,
                                                   std::span<const MorphSource> slots);

    std::vector<NodeMatch> matches_;
    std::map<int, std::vector<MorphSource>> morphs_;
    std::vector<Channel> restChannels_; ///< By index only: the source's rest pose, for what a clip does not key.
    std::uint64_t characterLayout_ = 0;
    std::uint64_t sourceLayout_ = 0;
};

/// Adds every clip of another file to `clips`, bound to `character` by name. Returns the binding, for inspection.
Binding mergeClips(ClipSet& clips, const Skeleton& character, const ClipSet& sourceClips, const Skeleton& source,
                   const BoneMap& map = {});

} // namespace rigscope
