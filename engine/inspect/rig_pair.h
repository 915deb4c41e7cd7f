#pragma once

#include "engine/anim/binding.h"
#include "engine/model/model.h"

#include <string>
#include <vector>

namespace rigscope {

/// One of the two files of a comparison. Vectors other than `joints` have an entry for each node.
struct RigSide {
    RigSide(const Model& source, int skin);

    const Model& model;
    const Skeleton& skeleton = model.skeleton;
    std::vector<int> joints;     ///< In the file's order.
    std::vector<int> jointIndex; ///< Into `joints`, or -1.
    std::vector<int> partner;    ///< The node of that name in the other file, or noNode.
};

/// A character and a file whose clips may play on it, with their nodes paired by name. Both must outlive it.
struct RigPair {
    RigPair(const Model& characterModel, const Model& otherModel, const BoneMap& map = {}, int skin = 0);

    /// Whether the character's node and its partner hang from different joints.
    [[nodiscard]] bool isReparented(int characterNode) const;

    /// The nearest ancestor that both files could call a joint, or noNode.
    [[nodiscard]] static int jointParent(const RigSide& side, const RigSide& opposite, int node);

    /// The character's free bone that sits exactly where an unpaired node of the other file does, or noNode.
    [[nodiscard]] int boneInPlaceOf(int otherNode) const;

    /// The names of the character's bones that nothing in the other file drives.
    [[nodiscard]] std::vector<std::string> freeBoneNames() const;

    RigSide character;
    RigSide other;
    Binding binding;
};

} // namespace rigscope
