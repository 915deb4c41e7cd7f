#include "engine/anim/clip_timing.h"

#include <algorithm>
#include <cmath>

namespace rigscope {
namespace {

bool liesOnFrames(std::span<const float> times, double rate) {
    constexpr double toleranceInFrames = 0.02;
    return std::ranges::all_of(times, [&](double time) {
        const double frames = (time - times.front()) * rate;
        return std::abs(frames - std::round(frames)) < toleranceInFrames;
    });
}

/// A clip cut together from others has a few odd gaps, after which its keys are regular again.
bool mostlyStepsByFrames(std::span<const float> times, double rate) {
    std::size_t regular = 0;
    for (std::size_t key = 1; key < times.size(); ++key)
        regular += liesOnFrames(times.subspan(key - 1, 2), rate) ? 1 : 0;
    return 10 * regular >= 9 * (times.size() - 1);
}

} // namespace

double detectFrameRate(const Clip& clip) {
    // The busiest curves tell the most, and a thousand keys are enough to tell 30 from 29.97.
    constexpr std::size_t mostKeys = 1000;
    std::span<const float> times;
    for (const Channel& channel : clip.channels())
        if (channel.curve->times.size() > times.size()) times = channel.curve->times;
    times = times.first(std::min(times.size(), mostKeys));
    constexpr std::array usualRates = {30.0, 24.0, 25.0, 60.0, 50.0, 48.0, 30 / 1.001, 24 / 1.001, 60 / 1.001};
    for (const auto fits : {liesOnFrames, mostlyStepsByFrames})
        for (const double rate : usualRates)
            if (fits(times, rate)) return rate;
    const double meanRate = static_cast<double>(times.size() - 1) / (times.back() - times.front());
    return meanRate >= 1 && meanRate <= 1000 && liesOnFrames(times, meanRate) ? meanRate : defaultFrameRate;
}

std::vector<float> keyTimes(const Clip& clip, std::optional<int> node) {
    std::vector<float> times;
    std::vector<float> merged;
    for (const Channel& channel : node ? clip.channelsOf(*node) : clip.channels()) {
        merged.clear();
        std::ranges::set_union(times, channel.curve->times, std::back_inserter(merged));
        times.swap(merged);
    }
    times.erase(std::ranges::unique(times).begin(), times.end());
    return times;
}

} // namespace rigscope
