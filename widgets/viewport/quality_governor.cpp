#include "widgets/viewport/quality_governor.h"

#include <algorithm>

namespace rigscope {

void QualityGovernor::reset(bool softwareDriver) {
    quality_ = softwareDriver ? Quality::medium : Quality::high;
    recent_.clear();
}

void QualityGovernor::addFrame(double seconds) {
    // The median, because compiling a shader makes one frame slow at any quality.
    constexpr std::size_t judged = 9;
    constexpr double slowest = 1.0 / 34;
    recent_.push_back(seconds);
    if (recent_.size() < judged) return;
    std::ranges::sort(recent_);
    if (recent_[judged / 2] > slowest) quality_ = quality_ == Quality::high ? Quality::medium : Quality::low;
    recent_.clear();
}

} // namespace rigscope
