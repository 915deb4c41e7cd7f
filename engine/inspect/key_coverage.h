#pragma once

#include "engine/anim/clip_set.h"

/// What a clip's keys cover: which stretch of time, and which bones. Checks and their fixes both go by these.
namespace rigscope {

/// In seconds. It may be negative. The duration, for a clip with no keys.
[[nodiscard]] double firstKeyTime(const Clip& clip);
/// The time from which nothing moves any more, in seconds.
[[nodiscard]] double endOfMotion(const Clip& clip);

enum class ClipEnd : std::uint8_t { first, last };

/// A frame that holds the rest pose, or the T-pose of a take, and does not belong to the motion beside it.
struct RestFrame {
    double neighbour = 0; ///< The time of the motion's own first or last frame.
    int node = noNode;    ///< The bone that jumps furthest.
    float degrees = 0;
};
[[nodiscard]] std::optional<RestFrame> findRestFrame(const Skeleton& skeleton, const Clip& clip, ClipEnd end);

struct TrackId {
    int node = noNode;
    Property property = Property::translation;

    auto operator<=>(const TrackId&) const = default;
};

/// A track that holds the node's rest value, with one key.
[[nodiscard]] Channel restChannel(const Node& node, TrackId track);
/// Whether the channel never leaves the node's rest value, but for rounding.
[[nodiscard]] bool staysAtRest(const Node& node, const Channel& channel);
/// What any of the clips, which must fit the skeleton, takes away from its rest value. In order.
[[nodiscard]] std::vector<TrackId> tracksOffRest(const Skeleton& skeleton, const ClipSet& clips);
/// Those of `tracks` that the clip has no keys for. None, for a clip with no keys at all.
[[nodiscard]] std::vector<TrackId> tracksLeftOut(const Clip& clip, std::span<const TrackId> tracks);

} // namespace rigscope
