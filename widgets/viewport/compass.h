#pragma once

#include "engine/view/camera.h"
#include "widgets/viewport/hud.h"

/// The axes in the viewport's corner. Its handles 0 to 2 are +x, +y and +z, and 3 to 5 their opposites.
namespace rigscope {

[[nodiscard]] glm::vec2 compassHandlePixel(const Projection& view, int handle);

/// Of handles that overlap, the one in front.
[[nodiscard]] std::optional<int> compassHandleAt(const Projection& view, glm::vec2 pixel);

/// `camera` looking from that handle's side, without perspective; from the opposite one if it does so already.
[[nodiscard]] Camera lookingFrom(int handle, Camera camera);

void drawCompass(Hud& hud, const Projection& view, std::optional<int> hovered);

} // namespace rigscope
