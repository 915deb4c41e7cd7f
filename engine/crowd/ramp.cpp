#include "engine/crowd/ramp.h"

#include <algorithm>

namespace rigscope {
namespace {

constexpr std::size_t firstStep = 4;

/// One slow frame may be a shader being compiled.
constexpr int slowFramesToHold = 2;

} // namespace

void CrowdRamp::aim(std::size_t wanted, std::size_t fitting) {
    wanted_ = wanted;
    fitting_ = fitting;
    count_ = std::min({std::max(count_, firstStep), wanted, fitting});
}

void CrowdRamp::restart() {
    count_ = std::min(count_, firstStep);
    patience_ = usualPatience;
    slowFrames_ = 0;
}

void CrowdRamp::goFurther() {
    patience_ *= 4;
    slowFrames_ = 0;
}

void CrowdRamp::addFrame(double seconds) {
    if (count_ == 0) return;
    secondsEach_ = seconds / static_cast<double>(count_);
    const double room = patience_ / std::max(seconds, 1e-9);
    const auto scaled = [this](double factor) {
        return std::max<std::size_t>(static_cast<std::size_t>(static_cast<double>(count_) * factor), 1);
    };
    // Once it holds, noise must not make the count wander.
    if (room > (slowFrames_ >= slowFramesToHold ? 2 : 1.25)) {
        slowFrames_ = 0;
        count_ = std::min({std::max(scaled(std::min(room, 4.0)), count_ + 1), wanted_, fitting_});
        return;
    }
    slowFrames_ = std::min(slowFrames_ + 1, slowFramesToHold);
    if (room < 0.5 && slowFrames_ == slowFramesToHold) count_ = scaled(room);
}

CrowdRamp::State CrowdRamp::state() const {
    if (count_ == wanted_) return State::reached;
    if (count_ == fitting_) return State::outOfMemory;
    return slowFrames_ >= slowFramesToHold ? State::tooSlow : State::growing;
}

} // namespace rigscope
