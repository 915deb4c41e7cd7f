#include "engine/anim/sampling_plan.h"

#include <algorithm>

namespace rigscope {
namespace {

int axisFor(const Curve& curve, std::vector<SamplingPlan::Axis>& axes) {
    const std::vector<float>& times = curve.times;
    const bool isStepped = curve.interpolation == Interpolation::step;
    const auto known = std::ranges::find_if(axes, [&](const SamplingPlan::Axis& axis) {
        return axis.isStepped == isStepped &&
               (axis.times.data() == times.data() || std::ranges::equal(axis.times, times));
    });
    if (known != axes.end()) return static_cast<int>(known - axes.begin());
    const float rate = static_cast<float>(times.size() - 1) / (times.back() - times.front());
    axes.push_back({times, std::isfinite(rate) ? rate : 0, isStepped});
    return static_cast<int>(axes.size()) - 1;
}

void addToBlock(const Channel& channel, SamplingPlan::Block& block) {
    constexpr std::array offsets = {offsetof(Transform, translation), offsetof(Transform, rotation),
                                    offsetof(Transform, scale)};
    const auto place = static_cast<int>(
        ((channel.node - block.firstNode) * sizeof(Transform) + offsets[static_cast<int>(channel.property)]) /
        sizeof(float));
    const Curve& curve = *channel.curve;
    const std::vector<float>& values = curve.values;
    const bool rotates = channel.property == Property::rotation;
    if (curve.interpolation == Interpolation::cubicSpline)
        block.cubics.push_back({&curve, place});
    else if (!std::equal(values.begin() + curve.width, values.end(), values.begin()))
        (rotates ? block.rotations : block.vectors).push_back({values.data(), axisFor(curve, block.axes), place});
    else if (rotates)
        block.stillRotations.push_back({glm::normalize(curve.rotation(0)), place});
    else
        block.stillVectors.push_back({{values[0], values[1], values[2]}, place});
}

} // namespace

SamplingPlan::SamplingPlan(const Clip& clip) {
    std::array<int, 4> lastNodeOf{noNode, noNode, noNode, noNode};
    // Backwards, since of two channels for one track the later plays.
    for (std::size_t index = clip.channels().size(); index-- > 0;) {
        const Channel& channel = clip.channels()[index];
        if (std::exchange(lastNodeOf[static_cast<int>(channel.property)], channel.node) == channel.node) continue;
        if (channel.property == Property::weights) {
            weights.emplace_back(channel.node, channel.curve.get());
            continue;
        }
        if (blocks.empty() || channel.node < blocks.back().firstNode)
            blocks.push_back({channel.node / blockNodes * blockNodes});
        addToBlock(channel, blocks.back());
    }
    std::ranges::reverse(blocks);
    for (Block& block : blocks) std::ranges::sort(block.rotations, {}, &Track::axis);
}

} // namespace rigscope
