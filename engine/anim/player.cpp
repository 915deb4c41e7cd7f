#include "engine/anim/player.h"

#include "engine/anim/blend.h"

#include <algorithm>
#include <cmath>

namespace rigscope {

void Player::Track::advance(double step, std::span<const ClipEvent> events, const EventHandler& report) {
    if (step == 0 || !std::isfinite(step)) return;
    const Phase next = wrapPhase(phase.seconds + step, duration, wrap);
    if (report) forEachCrossing(events, {clip, duration, wrap, phase.seconds, next, step > 0, fresh}, report);
    phase = {phase.cycles + next.cycles, next.seconds};
    fresh = false;
}

Player::Track Player::trackFor(const Clip& clip, int index) const {
    return {.phase = {0, speed_ < 0 ? clip.duration() : 0},
            .duration = clip.duration(),
            .clip = index,
            .wrap = clip.ownWrap().value_or(wrap_)};
}

bool Player::play(const ClipSet& clips, int index) {
    const Clip* clip = clips.at(index);
    if (!clip) return false;
    tracks_[0] = trackFor(*clip, index);
    restart();
    return true;
}

bool Player::play(const ClipSet& clips, std::string_view name) {
    return play(clips, clips.find(name).value_or(-1));
}

bool Player::playIfNotPlaying(const ClipSet& clips, int index) {
    return (index == newest().clip && isPlaying()) || play(clips, index);
}

bool Player::playIfNotPlaying(const ClipSet& clips, std::string_view name) {
    return playIfNotPlaying(clips, clips.find(name).value_or(-1));
}

bool Player::blendTo(const ClipSet& clips, int index, double seconds) {
    const Clip* clip = clips.at(index);
    if (!clip) return false;
    const bool isCut = !std::isfinite(seconds) || seconds <= 0;
    paused_ = false;
    if (index != newest().clip) {
        if (count_ > mostFades) dropFaintestFade();
        Track& added = tracks_[count_++] = trackFor(*clip, index);
        added.fadeLength = added.fadeLeft = isCut ? 0 : seconds;
    }
    if (isCut) dropTracks(0, count_ - 1);
    return true;
}

bool Player::blendTo(const ClipSet& clips, std::string_view name, double seconds) {
    return blendTo(clips, clips.find(name).value_or(-1), seconds);
}

void Player::dropTracks(int first, int count) {
    std::shift_left(tracks_.begin() + first, tracks_.begin() + count_, count);
    count_ -= count;
    tracks_[0].fadeLeft = 0;
}

void Player::dropFaintestFade() {
    const std::span fades = std::span(tracks_).subspan(1, count_ - 1);
    dropTracks(1 + static_cast<int>(std::ranges::min_element(fades, {}, &Track::weight) - fades.begin()), 1);
}

void Player::restart() {
    count_ = 1;
    tracks_[0].phase = {0, speed_ < 0 ? duration() : 0};
    tracks_[0].fresh = true;
    paused_ = false;
}

void Player::stop() {
    count_ = 1;
    tracks_[0] = {.wrap = wrap_};
}

void Player::seek(double seconds) {
    if (!std::isfinite(seconds)) return;
    tracks_[0].phase = {0, seconds == duration() ? seconds : wrapPhase(seconds, duration(), wrap()).seconds};
    tracks_[0].fresh = false;
}

void Player::setSpeed(double speed) {
    if (std::isfinite(speed)) speed_ = speed;
}

void Player::setWrap(Wrap wrap) {
    wrap_ = wrap;
    for (Track& track : tracks_) {
        if (track.wrap != wrap) track.phase = {0, track.time()};
        track.wrap = wrap;
    }
}

void Player::advance(double seconds, std::span<const ClipEvent> events, const EventHandler& report) {
    if (paused_ || !std::isfinite(seconds)) return;
    // In pieces that end where a fade does, so that a long step does what many short ones would.
    for (double left = std::abs(seconds); left > 0;) {
        double piece = left;
        for (int i = 1; i < count_; ++i) piece = std::min(piece, tracks_[i].fadeLeft);
        left -= piece;
        int hidden = 0;
        for (int i = 0; i < count_; ++i) {
            tracks_[i].advance(std::copysign(piece, seconds) * speed_, events, report);
            if (i == 0) continue;
            tracks_[i].fadeLeft -= piece;
            // Steps that add up to the fade's length must end it, whatever their rounding.
            if (tracks_[i].fadeLeft < 1e-9) hidden = i;
        }
        dropTracks(0, hidden);
    }
}

double Player::loopedTime() const {
    return time() + (wrap() == Wrap::loop ? static_cast<double>(current().phase.cycles) * duration() : 0);
}

bool Player::isFinished() const {
    return !isBlending() && current().clip >= 0 && wrap() == Wrap::once &&
           (speed_ < 0 ? time() <= 0 : time() >= duration());
}

bool Player::sample(const Skeleton& skeleton, const ClipSet& clips, LocalPose& out) const {
    const Clip* first = clips.at(current().clip);
    bool fits = sampleClip(skeleton, first, time(), out) && (first || current().clip < 0);
    for (const Track& fade : std::span(tracks_).subspan(1, count_ - 1))
        fits &= clips.at(fade.clip) && blendClip(skeleton, clips[fade.clip], fade.time(), fade.weight(), out);
    return fits;
}

bool evaluatePose(const Skeleton& skeleton, const ClipSet& clips, const Player& player, Pose& pose) {
    const bool fits = player.sample(skeleton, clips, pose.local);
    finishPose(skeleton, pose);
    return fits;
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
