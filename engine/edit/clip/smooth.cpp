#include "engine/edit/channels.h"
#include "engine/edit/clip_edits.h"

#include <algorithm>

namespace rigscope {
namespace {

/// The weights of a parabola fitted through a bell-shaped window. Unlike an average, it keeps the height of a peak.
std::vector<double> parabolaWeights(int reach) {
    std::vector<double> weights;
    std::array<double, 3> moments{};
    for (int step = -reach; step <= reach; ++step) {
        weights.push_back(std::pow(1 - std::pow(step / (reach + 1.0), 2), 2));
        for (int order = 0; order < 3; ++order) moments[order] += weights.back() * std::pow(step, 2 * order);
    }
    for (int step = -reach; step <= reach; ++step)
        weights[step + reach] *=
            (moments[2] - moments[1] * step * step) / (moments[0] * moments[2] - moments[1] * moments[1]);
    return weights;
}

} // namespace

Result<Clip> applyEdit(const Smooth& edit, const Model& model, const Clip& clip) {
    if (!(edit.window > 0)) return fail("the time to smooth over must be above 0");
    const std::vector<float> times = edits::frameTimes(clip);
    const int last = static_cast<int>(times.size()) - 1;
    if (last < 4) return clip;
    // Through three points a parabola fits exactly, and would change nothing.
    const auto reach = static_cast<int>(std::clamp<double>(std::round(edit.window / times[1] * 0.75), 2, last));
    const std::vector<double> weights = parabolaWeights(reach);
    return edits::withCurves(model.skeleton, clip, [&](const Channel& channel) -> std::optional<Curve> {
        if (channel.curve->interpolation == Interpolation::step || !varies(*channel.curve)) return {};
        const Curve rough = edits::sampledAt(channel, times);
        Curve curve = rough;
        for (int key = 1; key < last; ++key) {
            const std::span<float> value =
                std::span(curve.values).subspan(std::size_t{1} * key * curve.width, curve.width);
            for (int i = 0; i < curve.width; ++i) {
                double sum = 0;
                for (int step = key - reach; step <= key + reach; ++step) {
                    // Mirrored through its ends, the curve keeps them where they are.
                    const int end = std::clamp(step, 0, last);
                    sum += weights[step - key + reach] * (2.0 * rough.value(end)[i] - rough.value(2 * end - step)[i]);
                }
                value[i] = static_cast<float>(sum);
            }
            if (channel.property == Property::rotation)
                edits::storeRotation(value, glm::normalize(curve.rotation(key)));
        }
        return curve;
    });
}

} // namespace rigscope
