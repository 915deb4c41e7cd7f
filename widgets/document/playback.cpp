#include "widgets/document/playback.h"

#include "engine/anim/clip_timing.h"

namespace rigscope {

Playback::Playback(const Document& document) : document_(document) {
    clock_.setTimerType(Qt::PreciseTimer);
    clock_.setInterval(16);
    connect(&clock_, &QTimer::timeout, this, &Playback::tick);
    connect(&document, &Document::characterAboutToChange, this,
            [this] { clipBeforeChange_ = document_.character().refOf(clipIndex().value_or(-1)); });
    connect(&document, &Document::characterChanged, this, [this] {
        const std::optional<int> same = document_.character().find(clipBeforeChange_);
        start(same ? same : document_.character().defaultClip(), same ? time() : 0);
    });
    connect(&document, &Document::opened, this, [this] {
        wantsToPlay_ = true;
        chosenRate_.reset();
        const std::optional<int> saved = document_.character().find(document_.workspace().clip);
        start(saved ? saved : document_.character().defaultClip(), 0);
    });
}

const Clip* Playback::clip() const {
    return document_.character().clips.at(clipIndex().value_or(-1));
}

int Playback::frameAt(double seconds) const {
    return static_cast<int>(std::min(std::round(seconds * frameRate()), 2e9));
}

void Playback::start(std::optional<int> index, double seconds) {
    if (!player_.play(document_.character().clips, index.value_or(-1))) player_.stop();
    if (seconds > 0) player_.seek(std::min(seconds, duration()));
    detectedRate_ = index && clip() ? detectFrameRate(document_.character().authored(*index)) : defaultFrameRate;
    emit clipChanged();
    updateClock();
    emit timeChanged();
}

void Playback::selectClip(int index) {
    if (index != clipIndex() && document_.character().clips.at(index)) start(index, 0);
}

void Playback::setPlaying(bool playing) {
    wantsToPlay_ = playing;
    if (playing && player_.isFinished()) player_.restart();
    updateClock();
    emit timeChanged();
}

void Playback::seek(double seconds) {
    player_.seek(std::clamp(seconds, 0.0, duration()));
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
    if (!clip()) return;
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
    player_.advance(static_cast<double>(sinceTick_.nsecsElapsed()) / 1e9);
    sinceTick_.start();
    if (player_.isFinished()) updateClock();
    emit timeChanged();
}

void Playback::updateClock() {
    wantsToPlay_ ? player_.resume() : player_.pause();
    if (!player_.isPlaying() || duration() == 0 || player_.speed() == 0) {
        clock_.stop();
    } else if (!clock_.isActive()) {
        clock_.start();
        sinceTick_.start();
    }
    emit stateChanged();
}

} // namespace rigscope
