#pragma once

#include "engine/io/gltf/json_values.h"

namespace rigscope::gltf {

/// A colour of VRM 0.x, which is in gamma space, as linear light. Its alpha stays.
[[nodiscard]] glm::vec4 linearOfOldColor(const Json& color, const glm::vec4& otherwise);

/// The glTF material as VRM 1.0 would have it, given its entry in VRM 0.x's "materialProperties". Unchanged unless
/// that is MToon.
[[nodiscard]] Json withOldMtoon(Json material, const Json& properties);

} // namespace rigscope::gltf
