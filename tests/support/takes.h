#pragma once

#include "engine/model/model.h"

namespace rigscope::test {

constexpr double takeWalksFrom = 1.5;                  ///< In seconds.
constexpr double takeCycle = 32.0 / 30;                ///< That of the sample's walk.
constexpr double takeSpeed = 0.69 / (0.6 * takeCycle); ///< The one at which its feet do not slide, in metres a second.

/// The sample mannequin with one clip, "Take", of six seconds at 30 frames a second, as motion capture would give it.
/// It stands 2 m from the origin and 20 cm above the floor, and then walks along +x at `pace` times takeSpeed, with a
/// spine that slowly leans more.
[[nodiscard]] Model mocapTake(float pace = 1);

} // namespace rigscope::test
