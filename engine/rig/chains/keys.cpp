#include "engine/rig/chains/keys.h"

#include "engine/anim/clip_timing.h"

#include <algorithm>
#include <cassert>

namespace rigscope::chains {

std::vector<float> sampleTimes(const Clip& clip) {
    constexpr double mostSteps = 216'000; // An hour at 60 frames a second.
    constexpr double leastRate = 23.9;    // Film's 23.976 is enough.
    const double rate = detectFrameRate(clip);
    std::vector<float> times = keyTimes(clip);
    std::erase_if(times, [](float time) { return time < 0; });
    const auto keys = static_cast<double>(times.size());
    if (rate >= leastRate && keys >= clip.duration() * rate && keys <= 4 * clip.duration() * rate + 1 && keys > 0)
        return times;

    const auto steps =
        static_cast<int>(std::min(std::ceil(clip.duration() * rate * std::ceil(leastRate / rate) - 0.01), mostSteps));
    times = {0};
    for (int step = 1; step <= steps; ++step) times.push_back(static_cast<float>(clip.duration() * step / steps));
    return times;
}

Channel Track::channel(int node, Property property, std::span<const float> times) const {
    assert(times.size() == keys_.size() && !times.empty() && property != Property::weights);
    Curve curve{.width = property == Property::rotation ? 4 : 3, .times = {times.begin(), times.end()}};
    glm::quat last = keys_.front().rotation;
    for (const Transform& key : keys_) {
        last = glm::dot(last, key.rotation) < 0 ? -key.rotation : key.rotation;
        glm::vec4 value(last.x, last.y, last.z, last.w);
        if (property != Property::rotation) value = {property == Property::scale ? key.scale : key.translation, 0};
        for (int i = 0; i < curve.width; ++i) curve.values.push_back(value[i]);
    }
    if (std::equal(curve.values.begin() + curve.width, curve.values.end(), curve.values.begin())) {
        curve.times.resize(1);
        curve.values.resize(curve.width);
    }
    return {node, property, std::make_shared<Curve>(std::move(curve))};
}

} // namespace rigscope::chains
