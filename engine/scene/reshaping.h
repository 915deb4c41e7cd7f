#pragma once

#include "engine/scene/clip_source.h"

namespace rigscope {

/// The recipe with all but its renames switched off.
[[nodiscard]] ModelRecipe renamesOnly(ModelRecipe recipe);

/// A character after the edits that do more than rename. They get all its clips with it, since those must follow, and
/// since what the clips move decides what an edit may do.
struct Reshaping {
    /// The clips of `sources` are bound to `authored`, or to it renamed.
    Reshaping(const ModelPtr& authored, const ModelRecipe& recipe, std::span<const ClipSource> sources);

    DerivedModel all;       ///< With the clips of every source, in their order.
    ModelPtr own;           ///< The same with only the character's own.
    std::vector<int> nodes; ///< For each authored node, its index now, or noNode.
};

} // namespace rigscope
