#pragma once

#include "engine/model/mesh.h"

#include <functional>

namespace rigscope::edits {

using Influences = std::vector<Influence>;

/// One for each joint, all above 0, strongest first and summing to 1. Empty if there is no weight at all.
[[nodiscard]] Influences tidied(std::span<const Influence> influences);

/// Gives each vertex the tidied form of what `influencesOf` returns for it, in as few sets of four as hold them all.
/// Until it is done, the primitive keeps its old ones.
void replaceInfluences(Primitive& primitive, const std::function<Influences(std::uint32_t vertex)>& influencesOf);

} // namespace rigscope::edits
