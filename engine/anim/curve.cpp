#include "engine/anim/curve.h"

#include <algorithm>
#include <array>

namespace rigscope {
namespace {

/// A time lies `fraction` of the way from `key` to the next. The fraction is 0 wherever that key alone decides.
struct KeyPosition {
    int key = 0;
    float fraction = 0;
};

KeyPosition locate(const Curve& curve, double time) {
    // Compared as floats, 0.1 lands on the key that the file stores for 0.1, not just before it.
    const auto next = std::ranges::upper_bound(curve.times, static_cast<float>(time));
    if (next == curve.times.begin()) return {};
    const int key = static_cast<int>(next - curve.times.begin()) - 1;
    if (next == curve.times.end() || curve.interpolation == Interpolation::step) return {key, 0};
    const double start = curve.times[key];
    return {key, static_cast<float>(std::max(time - start, 0.0) / (*next - start))};
}

void sampleHermite(const Curve& curve, KeyPosition at, std::span<float> out) {
    const float t = at.fraction;
    const float span = curve.times[at.key + 1] - curve.times[at.key];
    const float toWeight = t * t * (3 - 2 * t);
    const float outWeight = span * t * (1 - t) * (1 - t);
    const float inWeight = span * t * t * (t - 1);
    const float* from = curve.value(at.key).data();
    const float* to = curve.value(at.key + 1).data();
    for (int i = 0; i < curve.width; ++i)
        out[i] = (1 - toWeight) * from[i] + outWeight * from[i + curve.width] + toWeight * to[i] +
                 inWeight * to[i - curve.width];
}

} // namespace

std::span<const float> Curve::value(int key) const {
    const std::size_t slot = static_cast<std::size_t>(key) * valuesPerKey() + valuesPerKey() / 2;
    return std::span(values).subspan(slot * width, width);
}

glm::quat Curve::rotation(int key) const {
    const std::span<const float> xyzw = value(key);
    return {xyzw[3], xyzw[0], xyzw[1], xyzw[2]};
}

Result<> validate(const Curve& curve) {
    if (curve.times.empty() || curve.width < 1) return fail("it has no keys");
    const std::size_t needed = curve.times.size() * curve.valuesPerKey() * curve.width;
    if (curve.values.size() != needed)
        return fail("its {} keys need {} numbers, but it has {}", curve.times.size(), needed, curve.values.size());
    if (!isFinite(curve.times) || !isFinite(curve.values)) return fail("a key is NaN or infinite");
    if (!std::ranges::is_sorted(curve.times)) return fail("its key times go backwards");
    return {};
}

void sampleCurve(const Curve& curve, double time, std::span<float> out) {
    const KeyPosition at = locate(curve, time);
    const std::span<const float> from = curve.value(at.key);
    if (at.fraction == 0) {
        std::ranges::copy(from, out.begin());
    } else if (curve.interpolation == Interpolation::cubicSpline) {
        sampleHermite(curve, at, out);
    } else {
        const std::span<const float> to = curve.value(at.key + 1);
        for (int i = 0; i < curve.width; ++i) out[i] = glm::mix(from[i], to[i], at.fraction);
    }
}

glm::vec3 sampleVector(const Curve& curve, double time) {
    std::array<float, 3> xyz{};
    sampleCurve(curve, time, xyz);
    return {xyz[0], xyz[1], xyz[2]};
}

glm::quat sampleRotation(const Curve& curve, double time) {
    const KeyPosition at = locate(curve, time);
    if (at.fraction == 0) return glm::normalize(curve.rotation(at.key));
    if (curve.interpolation == Interpolation::linear)
        return slerpShortest(curve.rotation(at.key), curve.rotation(at.key + 1), at.fraction);
    std::array<float, 4> xyzw{};
    sampleHermite(curve, at, xyzw);
    return glm::normalize(glm::quat(xyzw[3], xyzw[0], xyzw[1], xyzw[2]));
}

} // namespace rigscope
