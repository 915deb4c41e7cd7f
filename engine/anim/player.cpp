#include "engine/anim/player.h"

#include <algorithm>
#include <cmath>

namespace rigscope {
namespace {

double wrapPhase(double phase, double duration, Wrap wrap) {
    if (duration <= 0) return 0;
    if (wrap == Wrap::once) return std::clamp(phase, 0.0, duration);
    const double cycle = wrap == Wrap::pingPong ? 2 * duration : duration;
    const double remainder = std::fmod(phase, cycle);
    return remainder < 0 ? remainder + cycle : remainder;
}

} // namespace

double wrapTime(double time, double duration, Wrap wrap) {
    const double phase = wrapPhase(time, duration, wrap);
    return phase > duration ? 2 * duration - phase : phase;
}

bool Player::play(const ClipSet& clips, int index) {
    const Clip* clip = clips.at(index);
    if (!clip) return false;
    clip_ = index;
    duration_ = clip->duration();
    restart();
    return true;
}

bool Player::play(const ClipSet& clips, std::string_view name) {
    return play(clips, clips.find(name).value_or(-1));
}

bool Player::playIfNotPlaying(const ClipSet& clips, int index) {
    return (index == clip_ && isPlaying()) || play(clips, index);
}

bool Player::playIfNotPlaying(const ClipSet& clips, std::string_view name) {
    return playIfNotPlaying(clips, clips.find(name).value_or(-1));
}

void Player::restart() {
    phase_ = speed_ < 0 ? duration_ : 0;
    paused_ = false;
}

void Player::stop() {
    clip_ = -1;
    phase_ = duration_ = 0;
}

void Player::seek(double seconds) {
    if (std::isfinite(seconds)) phase_ = seconds == duration_ ? seconds : wrapPhase(seconds, duration_, wrap_);
}

void Player::setSpeed(double speed) {
    if (std::isfinite(speed)) speed_ = speed;
}

void Player::setWrap(Wrap wrap) {
    if (wrap != wrap_) phase_ = time();
    wrap_ = wrap;
}

void Player::advance(double seconds) {
    const double step = seconds * speed_;
    if (!paused_ && step != 0 && std::isfinite(step)) phase_ = wrapPhase(phase_ + step, duration_, wrap_);
}

bool Player::isFinished() const {
    return clip_ >= 0 && wrap_ == Wrap::once && (speed_ < 0 ? phase_ <= 0 : phase_ >= duration_);
}

bool evaluatePose(const Skeleton& skeleton, const ClipSet& clips, const Player& player, Pose& pose) {
    const Clip* clip = clips.at(player.clip().value_or(-1));
    return evaluatePose(skeleton, clip, player.time(), pose) && (clip || !player.clip());
}

bool updatePlayers(const Skeleton& skeleton, const ClipSet& clips, std::span<Player> players, double seconds,
                   std::span<Pose> poses) {
    if (players.size() != poses.size()) return false;
    bool allPosed = true;
    for (std::size_t i = 0; i < players.size(); ++i) {
        players[i].advance(seconds);
        allPosed &= evaluatePose(skeleton, clips, players[i], poses[i]);
    }
    return allPosed;
}

} // namespace rigscope
