#pragma once

#include <cstdint>

namespace rigscope {

enum class Wrap : std::uint8_t { once, loop, pingPong };

/// A time as whole cycles and the rest. A ping-pong cycle is two durations long, the way back being its second half.
struct Phase {
    std::int64_t cycles = 0;
    double seconds = 0;
};

[[nodiscard]] Phase wrapPhase(double time, double duration, Wrap wrap);

/// Maps any time, negative too, into 0 to `duration`.
[[nodiscard]] double wrapTime(double time, double duration, Wrap wrap);

} // namespace rigscope
