#pragma once

#include "engine/crowd/baked_clip.h"

#include <array>

/// The SIMD half of the tuned path: each lane of a vector is another member. Private to engine/crowd.
namespace rigscope::kernel {

constexpr int batchSize = 8;

/// What the members of one batch play.
struct Batch {
    std::array<BakedClip::Position, batchSize> from;
    std::array<BakedClip::Position, batchSize> to;
    std::array<float, batchSize> weights;
    bool blends;     ///< If not, `to` and `weights` are unused.
    bool isFollowed; ///< Whether the memory of another batch's palettes lies behind this one's.
};

/// Four numbers for each member of a batch, number by number.
struct alignas(64) WideQuad {
    std::array<float, std::size_t{4} * batchSize> numbers;
};

/// One thread's working memory.
struct Scratch {
    explicit Scratch(const TrackPlan& plan);

    std::vector<WideQuad> quads;    ///< The plan's tracks, then its constants.
    std::vector<WideQuad> matrices; ///< Three rows for no step, then for each step.
};

/// Writes the palettes of a whole batch, `texels` apart. Returns a bit for each member that blends two rotations so
/// nearly opposite that the baked keys cannot tell which way round is shorter. Their palettes may be wrong.
[[nodiscard]] unsigned evaluate(const TrackPlan& plan, const Batch& batch, Scratch& scratch, glm::vec4* palettes,
                                std::size_t texels);

} // namespace rigscope::kernel
