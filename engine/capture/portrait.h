#pragma once

#include "engine/render/offscreen.h"
#include "engine/scene/compose.h"

namespace rigscope {

/// The character and its props in one pose, with its bones if asked for or if it has no mesh.
[[nodiscard]] Frame composePortrait(const Scene& scene, const Pose& pose, bool skeleton = false);

/// The pose at which the clip is furthest from how it starts, which tells it best from other clips.
[[nodiscard]] Pose tellingPose(const Character& character, const Clip& clip);

/// That pose of one of the scene's clips, as the window shows it but with no bones posed by hand.
[[nodiscard]] Pose thumbnailPose(const Scene& scene, int clip);

/// That pose for a picture of a few dozen pixels, in which a character with no mesh is a bold stick figure. `side` is
/// the picture's, in pixels.
[[nodiscard]] Frame composeThumbnail(const Scene& scene, int clip, int side);

/// Draws a frame so that it fills the picture, seen from the usual angle.
[[nodiscard]] Result<Image> drawFilling(OffscreenRenderer& renderer, const Frame& frame, glm::ivec2 size,
                                        const DrawOptions& options = {});

} // namespace rigscope
