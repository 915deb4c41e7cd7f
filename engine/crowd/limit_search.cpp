#include "engine/crowd/limit_search.h"

#include <fmt/format.h>

#include <algorithm>

namespace rigscope {

bool LimitSearch::holds(const Times& times) const {
    // A display that paces the frames gives exactly the frame time, give or take some noise.
    return times.frame <= 1.02 * 1000 / framesPerSecond_;
}

void LimitSearch::addFrame(const Times& times) {
    // The first frames of a count pay for its memory, and perhaps for a shader.
    constexpr int ignored = 2;
    constexpr int judged = 7;
    if (isDone_) return;
    frames_.push_back(times);
    if (frames_.size() < ignored + judged) return;
    std::ranges::sort(frames_.begin() + ignored, frames_.end(), {}, &Times::frame);
    judge(frames_[ignored + judged / 2]);
    frames_.clear();
}

void LimitSearch::judge(const Times& median) {
    samples_.insert(std::ranges::lower_bound(samples_, count_, {}, &Sample::count), {count_, median});
    (holds(median) ? held_ : failed_) = count_;
    isDone_ = failed_ == 0 ? held_ >= most_ : failed_ - held_ <= std::max<std::size_t>(held_ * 3 / 100, 1);
    if (isDone_)
        count_ = std::max<std::size_t>(held_, 1);
    else
        count_ = failed_ == 0 ? std::min(2 * count_, most_) : (held_ + failed_) / 2;
}

std::string LimitSearch::csv() const {
    std::string text = fmt::format("instances,frame_ms,poses_ms,upload_ms,drawing_ms,holds_{}_fps\n", framesPerSecond_);
    for (const auto& [count, times] : samples_)
        text += fmt::format("{},{:.3f},{:.3f},{:.3f},{:.3f},{}\n", count, times.frame, times.poses, times.upload,
                            times.drawing, holds(times));
    return text;
}

} // namespace rigscope
