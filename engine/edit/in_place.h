#pragma once

#include "engine/model/model.h"

namespace rigscope {

/// Removes a clip's root motion along the ground, so that it ends where it starts. Its height stays.
struct InPlace {
    float sway = 1;        ///< How much of the body's sway around its path stays, from 0 (pinned) to 1.
    std::string bone = {}; ///< The bone that carries the root motion; empty to detect it.
    /// With no bone given, a clip that ends nearer to its start than this share of the height is in place already.
    float leastDistance = 0.001F;
    bool withTurning = false; ///< Its changes of heading go too.

    bool operator==(const InPlace&) const = default;
};

/// Only keys of the root or the hips change. `clip` must fit the model. Fails if there is no such bone.
[[nodiscard]] Result<Clip> applyEdit(const InPlace& edit, const Model& model, const Clip& clip);

} // namespace rigscope
