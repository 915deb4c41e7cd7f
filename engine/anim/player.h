#pragma once

#include "engine/anim/clip_set.h"
#include "engine/anim/events.h"
#include "engine/anim/pose.h"

#include <array>
#include <optional>
#include <span>

namespace rigscope {

/// The playback state of one instance. Plain data with no pointers: copy it, or keep it in any entity system.
class Player {
public:
    /// Fades that may run over one another. One more makes the faintest of them end early.
    static constexpr int mostFades = 6;

    /// Starts a clip from its beginning, which is its end if the speed is negative, and cancels any fade.
    /// Here and below, an unknown clip changes nothing and returns false.
    bool play(const ClipSet& clips, int index);
    bool play(const ClipSet& clips, std::string_view name);

    /// Like play, but leaves that clip alone if it is already playing.
    bool playIfNotPlaying(const ClipSet& clips, int index);
    bool playIfNotPlaying(const ClipSet& clips, std::string_view name);

    /// Crossfades from whatever shows now, while all clips advance; at its end the target is the current clip.
    /// Asking again for the clip that it is heading for changes nothing. Zero seconds is a cut.
    /// A fade takes the seconds that advance() is given, whatever the speed.
    bool blendTo(const ClipSet& clips, int index, double seconds);
    bool blendTo(const ClipSet& clips, std::string_view name, double seconds);

    /// Starts the current clip again, and cancels any fade.
    void restart();
    void pause() { paused_ = true; }
    void resume() { paused_ = false; }

    /// Back to no clip, which is the rest pose. Speed and wrap mode stay.
    void stop();

    /// Times outside the clip are wrapped; its very end is kept, so that the last frame can be shown.
    /// It reports no events. Here and below, a number that is not finite is ignored.
    void seek(double seconds);
    void setSpeed(double speed);

    /// For the clips that play now, and for later ones that have no wrap mode of their own.
    void setWrap(Wrap wrap);

    /// Reports each event that a playing clip crosses, fading ones too. `report` must not change this player.
    void advance(double seconds, std::span<const ClipEvent> events = {}, const EventHandler& report = {});

    [[nodiscard]] std::optional<int> clip() const {
        return current().clip < 0 ? std::nullopt : std::optional(current().clip);
    }
    [[nodiscard]] double time() const { return current().time(); }
    [[nodiscard]] double duration() const { return current().duration; }
    [[nodiscard]] double speed() const { return speed_; }
    [[nodiscard]] Wrap wrap() const { return current().wrap; }
    [[nodiscard]] bool isPlaying() const {
        return !paused_ && (isBlending() || (current().clip >= 0 && !isFinished()));
    }

    /// The time with the loops since the clip was started or sought added to it. travelAt() takes this.
    [[nodiscard]] double loopedTime() const;

    /// Whether a clip played once has reached the end that it was heading for.
    [[nodiscard]] bool isFinished() const;

    [[nodiscard]] bool isBlending() const { return count_ > 1; }
    [[nodiscard]] std::optional<int> blendTarget() const {
        return isBlending() ? std::optional(newest().clip) : std::nullopt;
    }

    /// From 0 to 1; 0 while it is not blending.
    [[nodiscard]] float blendProgress() const { return isBlending() ? newest().weight() : 0; }

    /// The local pose now. False if a clip is not in `clips`, or belongs to another skeleton.
    bool sample(const Skeleton& skeleton, const ClipSet& clips, LocalPose& out) const;

private:
    struct Track {
        Phase phase = {};
        double duration = 0;
        double fadeLength = 0;
        double fadeLeft = 0;
        int clip = -1;
        Wrap wrap = Wrap::loop;
        bool fresh = true;

        [[nodiscard]] double time() const {
            return phase.seconds > duration ? 2 * duration - phase.seconds : phase.seconds;
        }
        [[nodiscard]] float weight() const { return fadeLeft > 0 ? static_cast<float>(1 - fadeLeft / fadeLength) : 1; }
        void advance(double step, std::span<const ClipEvent> events, const EventHandler& report);
    };

    [[nodiscard]] const Track& current() const { return tracks_[0]; }
    [[nodiscard]] const Track& newest() const { return tracks_[count_ - 1]; }
    [[nodiscard]] Track trackFor(const Clip& clip, int index) const;
    void dropTracks(int first, int count);
    void dropFaintestFade();

    std::array<Track, mostFades + 1> tracks_ = {}; ///< The current clip, then each fade over all before it.
    int count_ = 1;
    double speed_ = 1;
    Wrap wrap_ = Wrap::loop;
    bool paused_ = false;
};

/// The player's pose now. False as for Player::sample.
bool evaluatePose(const Skeleton& skeleton, const ClipSet& clips, const Player& player, Pose& pose);

/// Advances each player and writes its pose. False if the spans differ in length, or if any evaluatePose is.
bool updatePlayers(const Skeleton& skeleton, const ClipSet& clips, std::span<Player> players, double seconds,
                   std::span<Pose> poses);

} // namespace rigscope
