#pragma once

#include "engine/anim/clip_set.h"
#include "engine/anim/pose.h"

#include <cstdint>
#include <optional>
#include <span>

namespace rigscope {

enum class Wrap : std::uint8_t { once, loop, pingPong };

/// Maps any time, negative too, into 0 to `duration`.
[[nodiscard]] double wrapTime(double time, double duration, Wrap wrap);

/// The playback state of one instance. Plain data with no pointers: copy it, or keep it in any entity system.
class Player {
public:
    /// Starts a clip from its beginning, which is its end if the speed is negative.
    /// An unknown clip changes nothing and returns false.
    bool play(const ClipSet& clips, int index);
    bool play(const ClipSet& clips, std::string_view name);

    /// Like play, but leaves that clip alone if it is already playing.
    bool playIfNotPlaying(const ClipSet& clips, int index);
    bool playIfNotPlaying(const ClipSet& clips, std::string_view name);

    void restart();
    void pause() { paused_ = true; }
    void resume() { paused_ = false; }

    /// Back to no clip, which is the rest pose. Speed and wrap mode stay.
    void stop();

    /// Times outside the clip are wrapped; its very end is kept, so that the last frame can be shown.
    /// Here and below, a number that is not finite is ignored.
    void seek(double seconds);
    void setSpeed(double speed);
    void setWrap(Wrap wrap);
    void advance(double seconds);

    [[nodiscard]] std::optional<int> clip() const { return clip_ < 0 ? std::nullopt : std::optional(clip_); }
    [[nodiscard]] double time() const { return phase_ > duration_ ? 2 * duration_ - phase_ : phase_; }
    [[nodiscard]] double duration() const { return duration_; }
    [[nodiscard]] double speed() const { return speed_; }
    [[nodiscard]] Wrap wrap() const { return wrap_; }
    [[nodiscard]] bool isPlaying() const { return clip_ >= 0 && !paused_ && !isFinished(); }

    /// Whether a clip played once has reached the end that it was heading for.
    [[nodiscard]] bool isFinished() const;

private:
    double phase_ = 0; ///< Within one cycle. In ping-pong, the way back runs from one duration to two.
    double duration_ = 0;
    double speed_ = 1;
    int clip_ = -1;
    Wrap wrap_ = Wrap::loop;
    bool paused_ = false;
};

/// The player's pose now. False, with the rest pose, if its clip is not in `clips` or belongs to another skeleton.
bool evaluatePose(const Skeleton& skeleton, const ClipSet& clips, const Player& player, Pose& pose);

/// Advances each player and writes its pose. False if the spans differ in length, or if any evaluatePose is.
bool updatePlayers(const Skeleton& skeleton, const ClipSet& clips, std::span<Player> players, double seconds,
                   std::span<Pose> poses);

} // namespace rigscope
