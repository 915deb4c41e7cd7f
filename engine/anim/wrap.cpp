#include "engine/anim/wrap.h"

#include <algorithm>
#include <cmath>

namespace rigscope {

Phase wrapPhase(double time, double duration, Wrap wrap) {
    if (duration <= 0) return {};
    if (time >= 0 && time < duration) return {0, time};
    if (wrap == Wrap::once) return {0, std::clamp(time, 0.0, duration)};
    const double cycle = wrap == Wrap::pingPong ? 2 * duration : duration;
    const double remainder = std::fmod(time, cycle);
    const double seconds = remainder < 0 ? remainder + cycle : remainder;
    return {std::llround(std::clamp((time - seconds) / cycle, -1e15, 1e15)), seconds};
}

double wrapTime(double time, double duration, Wrap wrap) {
    const double seconds = wrapPhase(time, duration, wrap).seconds;
    return seconds > duration ? 2 * duration - seconds : seconds;
}

} // namespace rigscope
