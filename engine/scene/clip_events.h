#pragma once

#include "engine/anim/events.h"
#include "engine/scene/scene.h"

#include <string>
#include <vector>

namespace rigscope {

/// The workspace's events for Player::advance, by clip and time. A subclip gets those of its take in its range.
[[nodiscard]] std::vector<ClipEvent> eventsOf(const Scene& scene);

/// The same as JSON, for a game.
[[nodiscard]] std::string formatEvents(const Scene& scene);

} // namespace rigscope
