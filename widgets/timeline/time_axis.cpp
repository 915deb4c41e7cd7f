#include "widgets/timeline/time_axis.h"

#include "widgets/round_step.h"

#include <algorithm>
#include <cmath>

namespace rigscope {
namespace {

constexpr double shortestSpan = 0.05;

} // namespace

void TimeAxis::setDuration(double duration) {
    span_ = duration_ = std::max(duration, shortestSpan);
    start_ = 0;
}

void TimeAxis::setPixels(double left, double width) {
    left_ = left;
    width_ = std::max(width, 1.0);
}

void TimeAxis::zoom(double factor, double x) {
    const double anchor = toTime(x);
    span_ = std::clamp(span_ / factor, shortestSpan, duration_);
    start_ += anchor - toTime(x);
    keepInside();
}

void TimeAxis::pan(double pixels) {
    start_ -= pixels / width_ * span_;
    keepInside();
}

void TimeAxis::reveal(double time) {
    if (time < start_ || time > end()) start_ = time - span_ / 10;
    keepInside();
}

double TimeAxis::roundStep(double unit, double pixels) const {
    return roundStepAbove(pixels / width_ * span_ / unit);
}

void TimeAxis::keepInside() {
    start_ = std::clamp(start_, 0.0, duration_ - span_);
}

} // namespace rigscope
