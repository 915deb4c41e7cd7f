#pragma once

#include "engine/crowd/track_plan.h"

#include <algorithm>
#include <optional>

namespace rigscope {

/// A clip as straight segments that all its tracks share. Private to engine/crowd.
///
/// Every key starts a segment, so steps stay steps and corners stay corners. Segments are halved until no vertex is
/// further than `tolerance` from the reference path.
class BakedClip {
public:
    /// A share of the model's size. The rest of the promised 1e-3 is left for crossfades and rounding.
    static constexpr float tolerance = 4e-4F;

    /// No quaternion is further than this from the true one, however little it moves.
    static constexpr float quaternionTolerance = 4e-3F;

    /// A track's value is `quads[2 * track] + seconds * quads[2 * track + 1]`. Rotations are not normalized.
    struct Position {
        const glm::vec4* quads;
        float seconds;
    };

    /// Empty if the clip cannot meet the tolerance within `mostBytes`.
    [[nodiscard]] static std::optional<BakedClip> bake(const Skeleton& skeleton, const Clip& clip,
                                                       const TrackPlan& plan, const PaletteLayout& layout,
                                                       std::size_t mostBytes);

    /// `time` must be from 0 to the clip's duration.
    [[nodiscard]] Position locate(double time) const {
        const auto rounded = static_cast<float>(time); // As the reference compares it with keys.
        std::size_t segment = firstInBucket_[bucketOf(rounded)];
        segment += rounded >= starts_[segment + 1] ? 1 : 0;
        while (rounded >= starts_[segment + 1]) ++segment;
        return {quads_.data() + segment * quadsPerSegment_, static_cast<float>(std::max(time - starts_[segment], 0.0))};
    }

    [[nodiscard]] std::size_t bytes() const;

    /// What a Position points into.
    [[nodiscard]] std::span<const glm::vec4> quads() const { return quads_; }

    /// Holds every vertex throughout the clip.
    [[nodiscard]] const Bounds& bounds() const { return bounds_; }

private:
    class Baker;

    [[nodiscard]] std::size_t bucketOf(float time) const {
        return std::min(static_cast<std::uint32_t>(time * bucketsPerSecond_), lastBucket_);
    }

    void fillBuckets();

    std::vector<float> starts_; ///< Of each segment, then infinity.
    std::vector<glm::vec4> quads_;
    std::size_t quadsPerSegment_ = 0;
    Bounds bounds_;
    std::vector<std::uint32_t> firstInBucket_; ///< For even spans of time, the first segment that reaches into each.
    float bucketsPerSecond_ = 0;
    std::uint32_t lastBucket_ = 0;
};

} // namespace rigscope
