#include "engine/anim/transition.h"

#include "engine/anim/wrap.h"

#include <algorithm>

namespace rigscope {
namespace {

struct Eased {
    double value;
    double area; ///< Under the curve up to here.
};

Eased ease(Easing easing, double u) {
    switch (easing) {
    case Easing::smooth: return {u * u * (3 - 2 * u), u * u * u * (1 - u / 2)};
    case Easing::easeIn: return {u * u, u * u * u / 3};
    case Easing::easeOut: return {u * (2 - u), u * u * (1 - u / 3)};
    case Easing::linear: break;
    }
    return {u, u * u / 2};
}

} // namespace

Transition::Moment Transition::at(double time, double durationA, double durationB) const {
    const double fade = std::max<double>(length, 0);
    const double since = time - start;
    const double cut = since < 0 ? 0 : 1;
    const Eased eased = ease(easing, fade > 0 ? std::clamp(since / fade, 0.0, 1.0) : cut);
    const auto weight = static_cast<float>(eased.value);
    if (!matchPhases || durationA <= 0 || durationB <= 0)
        return {wrapTime(time, durationA, Wrap::loop), wrapTime(std::max(since, 0.0), durationB, Wrap::loop), weight};

    const double spentInB = eased.area * fade + std::max(since - fade, 0.0);
    const double phase = wrapTime((time - spentInB) / durationA + spentInB / durationB, 1, Wrap::loop);
    return {phase * durationA, phase * durationB, weight};
}

} // namespace rigscope
