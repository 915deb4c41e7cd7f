#pragma once

#include "widgets/viewport/hud.h"
#include "widgets/viewport/stage.h"

namespace rigscope {

struct AnnotationState {
    QString failure = {};
    std::optional<int> hoveredAxis = {};
    float coveredHeight = 0; ///< Captions start below it.
};

/// Bone names, captions, legends and the compass; or what to do next if nothing is open, or the failure if there is
/// one.
void drawAnnotations(Hud& hud, const Editor& editor, const Picture& picture, const Projection& view,
                     const AnnotationState& state);

} // namespace rigscope
