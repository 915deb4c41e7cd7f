#pragma once

#include "engine/anim/clip.h"

namespace rigscope {

/// A clip's channels, sorted for quick sampling. It points into their curves, and copies no keys. Private to
/// engine/anim.
struct SamplingPlan {
    /// A block's transforms fit on the stack.
    static constexpr int blockNodes = 128;

    /// Key times that tracks share, so that one search serves them all.
    struct Axis {
        std::span<const float> times;
        float keysPerSecond; ///< On average, which finds the key at once where they are even.
        bool isStepped;
    };

    /// `place` counts floats from the block's first transform, here and below.
    struct Track {
        const float* values;
        int axis;
        int place;
    };

    template <typename Value>
    struct Constant {
        Value value;
        int place;
    };

    /// What concerns the nodes from `firstNode`, which is a multiple of blockNodes, up to the next.
    struct Block {
        int firstNode = 0;
        std::vector<Axis> axes = {};
        std::vector<Track> rotations = {}; ///< Ordered by axis.
        std::vector<Track> vectors = {};
        std::vector<Constant<glm::quat>> stillRotations = {};
        std::vector<Constant<glm::vec3>> stillVectors = {};
        std::vector<Constant<const Curve*>> cubics = {};
    };

    explicit SamplingPlan(const Clip& clip);

    std::vector<Block> blocks;
    std::vector<std::pair<int, const Curve*>> weights; ///< By node.
};

} // namespace rigscope
