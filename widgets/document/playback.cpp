#include "widgets/document/playback.h"

#include "engine/anim/clip_timing.h"

namespace rigscope {

Playback::Playback(const Document& document, const ViewState& view) : document_(document), view_(view) {
    clock_.setTimerType(Qt::PreciseTimer);
    clock_.setInterval(16);
    connect(&clock_, &QTimer::timeout, this, &Playback::tick);
    connect(&document, &Document::derived, this, &Playback::followCharacter);
    connect(&document, &Document::changed, this, &Playback::followWorkspace);
    connect(&view, &ViewState::changed, this, [this] {
        if (view_.options().mode.playsBlend != blend_.has_value()) start(clip_, 0);
    });
    connect(&document, &Document::opened, this, [this] {
        wantsToPlay_ = true;
        chosenRate_.reset();
        const std::optional<int> saved = document_.character().find(document_.workspace().clip);
        start(saved ? saved : document_.character().defaultClip(), 0);
    });
}

const Clip* Playback::clip() const {
    return document_.character().clips.at(clip_.value_or(-1));
}

double Playback::loops() const {
    return player_.duration() > 0 ? std::round((player_.loopedTime() - player_.time()) / player_.duration()) : 0;
}

int Playback::frameAt(double seconds) const {
    return static_cast<int>(std::clamp(std::round(seconds * frameRate()), -2e9, 2e9));
}

void Playback::followBlend() {
    blend_.reset();
    if (view_.options().mode.playsBlend) blend_.emplace(document_.scene().character, document_.workspace().blend);
    const double clipDuration = clip() ? clip()->duration() : 0;
    duration_ = blend_ ? blend_->duration() : clipDuration;
    springs_ = springsFor(document_.scene(), {.clip = clip() ? std::optional(*clip()) : std::nullopt, .blend = blend_});
}

std::pair<double, double> Playback::wantedRange() const {
    const ClipRef playing = clipRef();
    const std::optional<LoopRange>& loop = document_.workspace().loopRange;
    if (blend_ || !loop || loop->clip != playing) return {0, duration_};
    const std::pair<double, double> within(std::max(loop->start, 0.F), std::min<double>(loop->end, duration_));
    return within.first < within.second ? within : std::pair(0.0, duration_);
}

void Playback::rewind(double seconds) {
    range_ = wantedRange();
    const Result<Clip> span = Clip::create({}, {}, {}, {}, range_.second - range_.first);
    const std::optional<Wrap> ownWrap = clip() && !blend_ ? clip()->ownWrap() : std::nullopt;
    ClipSet clips;
    clips.add(ownWrap ? span->withWrap(*ownWrap) : *span);
    player_.play(clips, 0);
    parked_.reset();
    if (seconds > 0) player_.seek(std::clamp(seconds, range_.first, range_.second) - range_.first);
}

void Playback::start(std::optional<int> index, double seconds) {
    clip_ = index;
    followBlend();
    rewind(seconds);
    detectedRate_ = index ? detectFrameRate(document_.character().authored(*index)) : defaultFrameRate;
    emit clipChanged();
    emit spanChanged();
    updateClock();
    emit timeChanged();
}

void Playback::followCharacter(const CharacterChange& change, const Character& before) {
    const Character& character = document_.character();
    const std::optional<int> same = change.clipList ? character.find(before.refOf(clip_.value_or(-1))) : clip_;
    if (change.clipList || change.nodes) {
        start(same ? same : character.defaultClip(), same ? time() : 0);
        return;
    }
    // An edit leaves the clock alone, unless it changes how long the motion is, or how it loops.
    const double length = duration_;
    followBlend();
    if (duration_ != length || (clip_ && before.clips[*clip_].ownWrap() != character.clips[*clip_].ownWrap()))
        start(clip_, time());
    else if (std::ranges::count(change.clips, clip_) > 0)
        emit clipEdited();
}

void Playback::followWorkspace() {
    if (blend_ ? blend_->setup() == document_.workspace().blend : wantedRange() == range_) return;
    // A mix gets longer or shorter with its weights, and the feet must not jump.
    const bool keepsPhase = blend_ && blend_->setup().kind != BlendKind::transition && duration_ > 0;
    const double now = keepsPhase ? time() / duration_ : time();
    followBlend();
    rewind(keepsPhase ? now * duration_ : now);
    emit spanChanged();
    updateClock();
    emit timeChanged();
}

void Playback::selectClip(int index) {
    if (index != clip_ && document_.character().clips.at(index)) start(index, 0);
}

void Playback::setPlaying(bool playing) {
    wantsToPlay_ = playing;
    if (playing && (player_.isFinished() || parked_)) rewind(0);
    updateClock();
    emit timeChanged();
}

void Playback::pauseAt(double seconds) {
    setPlaying(false);
    seek(seconds);
}

void Playback::seek(double seconds) {
    seconds = std::clamp(seconds, 0.0, duration_);
    const double inRange = std::clamp(seconds, range_.first, range_.second);
    player_.seek(std::min(inRange - range_.first, player_.duration()));
    parked_ = inRange == seconds ? std::nullopt : std::optional(seconds);
    updateClock();
    emit timeChanged();
}

void Playback::stepFrames(int count) {
    const std::int64_t frames = frameAt(duration()) + std::int64_t{1};
    const std::int64_t frame = ((frameAt(time()) + count) % frames + frames) % frames;
    wantsToPlay_ = false;
    seek(frame == frames - 1 ? duration() : static_cast<double>(frame) / frameRate());
}

void Playback::stepKey(int direction, std::optional<int> node) {
    if (!clip() || blend_) return;
    std::vector<float> keys = keyTimes(*clip(), node);
    if (keys.empty()) keys = keyTimes(*clip());
    if (keys.empty()) return;
    if (direction < 0) std::ranges::reverse(keys);
    const auto next = std::ranges::find_if(keys, [&](float key) { return (key - time()) * direction > 1e-4; });
    wantsToPlay_ = false;
    seek(next == keys.end() ? keys.front() : *next);
}

void Playback::setSpeed(double speed) {
    player_.setSpeed(speed);
    updateClock();
}

void Playback::setWrap(Wrap wrap) {
    player_.setWrap(wrap);
    updateClock();
}

void Playback::setFrameRate(std::optional<double> rate) {
    chosenRate_ = rate;
    emit stateChanged();
}

void Playback::tick() {
    parked_.reset();
    player_.advance(static_cast<double>(sinceTick_.nsecsElapsed()) / 1e9);
    sinceTick_.start();
    if (player_.isFinished()) updateClock();
    emit timeChanged();
}

void Playback::updateClock() {
    wantsToPlay_ ? player_.resume() : player_.pause();
    if (!player_.isPlaying() || player_.duration() == 0 || player_.speed() == 0) {
        clock_.stop();
    } else if (!clock_.isActive()) {
        clock_.start();
        sinceTick_.start();
    }
    emit stateChanged();
}

} // namespace rigscope
