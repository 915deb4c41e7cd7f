#pragma once

#include <cstddef>
#include <cstdint>

namespace rigscope {

/// Approaches a wanted count in steps, and stops short where frames would get too slow or memory would run out.
class CrowdRamp {
public:
    enum class State : std::uint8_t { reached, growing, tooSlow, outOfMemory };

    static constexpr double usualPatience = 0.25;

    /// Fewer than now are reached at once. `fitting` is how many there is memory for.
    void aim(std::size_t wanted, std::size_t fitting);

    /// Starts from a few again, after a change that may make each member cost much more.
    void restart();

    /// Allows frames four times as long, until the next restart.
    void goFurther();

    /// Call it with the time that a frame of count() members took.
    void addFrame(double seconds);

    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] std::size_t wanted() const { return wanted_; }
    [[nodiscard]] State state() const;

    /// What a frame of all that are wanted would take, going by the last.
    [[nodiscard]] double wantedSeconds() const { return secondsEach_ * static_cast<double>(wanted_); }

private:
    std::size_t wanted_ = 0;
    std::size_t fitting_ = 0;
    std::size_t count_ = 0;
    double patience_ = usualPatience;
    double secondsEach_ = 0;
    int slowFrames_ = 0;
};

} // namespace rigscope
