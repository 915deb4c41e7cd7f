#pragma once

#include "engine/inspect/engine_profile.h"
#include "engine/model/model.h"

#include <span>

/// What an engine's limits do to a model and its clips.
namespace rigscope {

/// A copy in which each vertex keeps only its `limit` strongest influences.
[[nodiscard]] Model withInfluenceLimit(const Model& model, int limit);

/// How far that cut moves one vertex in the pose of `palette`.
[[nodiscard]] float cutDisplacement(const Primitive& primitive, std::size_t vertex, std::span<const glm::mat4> palette,
                                    int limit);

/// The clip without the channels that the engine drops, and with linear keys at its rate if it bakes curves.
[[nodiscard]] Clip asPlayedBy(const EngineProfile& engine, const Skeleton& skeleton, const Clip& clip);

} // namespace rigscope
