#pragma once

#include "engine/anim/events.h"
#include "engine/scene/scene.h"

#include <string>
#include <vector>

namespace rigscope {

/// The workspace's events for Player::advance, by clip and time. A sequence also has those in its range of its take.
[[nodiscard]] std::vector<ClipEvent> eventsOf(const Scene& scene);

/// The same as JSON, for a game.
[[nodiscard]] std::string formatEvents(const Scene& scene);

} // namespace rigscope
