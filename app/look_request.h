#pragma once

#include "app/commands/commands.h"
#include "engine/view/environment.h"

namespace rigscope {

/// The panorama of --environment; null without one. Also fails on an exposure or a rotation that cannot be used.
[[nodiscard]] Result<std::shared_ptr<const Environment>> requestedEnvironment(const RenderArguments& arguments);

/// The scene with --variant and --expression. Fails on a name that the character lacks.
[[nodiscard]] Result<Scene> withRequestedLook(const Scene& scene, const RenderArguments& arguments);

} // namespace rigscope
