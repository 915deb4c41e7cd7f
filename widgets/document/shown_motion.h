#pragma once

#include "engine/scene/blend_preview.h"
#include "engine/scene/scene.h"
#include "widgets/document/view_state.h"

namespace rigscope {

/// What poses the character in the viewport: a blend, a clip, or neither.
struct ShownMotion {
    PoseKind kind = PoseKind::animated;
    const BlendPreview* blend = nullptr;
    const Clip* clip = nullptr;
    std::optional<int> heldInPlace = {}; ///< The bone whose travel is taken out.
    bool posedByHand = true;

    [[nodiscard]] Pose poseAt(const Scene& scene, double time) const;

    /// The same with its own copy of all that it needs, for another thread.
    [[nodiscard]] std::function<Pose(double)> detached(Scene scene) const;
};

} // namespace rigscope
