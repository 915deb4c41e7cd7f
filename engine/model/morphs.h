#pragma once

#include "engine/model/bounds.h"

/// What is done with morph targets, whether they are dense or sparse.
namespace rigscope {

/// Keeps only the vertices that a dense target moves, if those are fewer than half.
void makeSparse(MorphTarget& target);
/// `vertexCount` is that of its primitive, as everywhere here.
void makeDense(MorphTarget& target, std::size_t vertexCount);

/// Moves the vertices by the targets, with a weight for each, and removes the targets.
void applyMorphs(Primitive& primitive, std::span<const float> weights);

/// The primitive's targets for a primitive that has only those of its vertices, in that order and each once.
[[nodiscard]] std::vector<MorphTarget> pickMorphs(const Primitive& primitive, std::span<const std::uint32_t> vertices);
/// Makes `whole` the target of a primitive with its own vertices and then those of `part`.
void appendMorph(MorphTarget& whole, std::size_t wholeVertexCount, MorphTarget part, std::size_t partVertexCount);

/// For each vertex, the box that it stays in while all weights are from 0 to 1.
[[nodiscard]] std::vector<Bounds> morphRanges(const Primitive& primitive);

/// Calls `visit(vertex, offset)` for each of `offsets`, which are one of the target's morphArrays.
template <typename Offsets, typename Visit>
void forEachOffset(const MorphTarget& target, Offsets& offsets, Visit visit) {
    for (std::size_t entry = 0; entry < offsets.size(); ++entry) visit(target.vertexOf(entry), offsets[entry]);
}

} // namespace rigscope
