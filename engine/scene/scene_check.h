#pragma once

#include "engine/inspect/engine_profile.h"
#include "engine/scene/scene.h"

#include <string>
#include <vector>

namespace rigscope {

/// Every finding for a scene, muted ones too, errors first: its files that cannot be read, the character, each clip
/// file alone and against the character, and the bones that are required or carry attachments.
[[nodiscard]] Findings checkScene(const Scene& scene, const EngineProfiles& profiles, const Progress& progress = {});

[[nodiscard]] Finding unreadableFinding(const Error& error);

} // namespace rigscope
