#include "engine/anim/curve.h"

#include <algorithm>
#include <array>
#include <cassert>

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

/// One component as a plain number, which for a linear rotation is not what playback gives.
float interpolate(const Curve& curve, KeyPosition at, int component) {
    const float* from = &curve.value(at.key)[component];
    const float t = at.fraction;
    if (t == 0) return *from;
    const float* to = &curve.value(at.key + 1)[component];
    if (curve.interpolation == Interpolation::linear) return glm::mix(*from, *to, t);
    const float span = curve.times[at.key + 1] - curve.times[at.key];
    const float outTangent = from[curve.width];
    const float inTangent = *(to - curve.width);
    return glm::mix(*from, *to, t * t * (3 - 2 * t)) + span * t * (1 - t) * ((1 - t) * outTangent - t * inTangent);
}

} // namespace

std::span<const float> Curve::value(int key) const {
    assert(key >= 0 && (std::ptrdiff_t{key} + 1) * valuesPerKey() * width <= std::ssize(values));
    const std::size_t slot = static_cast<std::size_t>(key) * valuesPerKey() + valuesPerKey() / 2;
    return std::span(values).subspan(slot * width, width);
}

glm::quat Curve::rotation(int key) const {
    assert(width == 4);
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

bool varies(const Curve& curve, float slack) {
    const int perKey = curve.valuesPerKey();
    const std::span<const float> first = curve.value(0);
    for (std::size_t at = 0; curve.keyCount() > 1 && at < curve.values.size(); ++at) {
        const bool isTangent = perKey == 3 && at / curve.width % 3 != 1;
        if (std::abs(curve.values[at] - (isTangent ? 0 : first[at % curve.width])) > slack) return true;
    }
    return false;
}

void sampleCurve(const Curve& curve, double time, std::span<float> out) {
    assert(!curve.times.empty() && std::ssize(out) >= curve.width);
    const KeyPosition at = locate(curve, time);
    for (int i = 0; i < curve.width; ++i) out[i] = interpolate(curve, at, i);
}

float sampleComponent(const Curve& curve, double time, int component) {
    assert(!curve.times.empty() && component >= 0 && component < curve.width);
    return interpolate(curve, locate(curve, time), component);
}

glm::vec3 sampleVector(const Curve& curve, double time) {
    assert(!curve.times.empty() && curve.width == 3);
    std::array<float, 3> xyz{};
    sampleCurve(curve, time, xyz);
    return {xyz[0], xyz[1], xyz[2]};
}

glm::quat sampleRotation(const Curve& curve, double time) {
    assert(!curve.times.empty() && curve.width == 4);
    const KeyPosition at = locate(curve, time);
    if (at.fraction == 0) return glm::normalize(curve.rotation(at.key));
    if (curve.interpolation == Interpolation::linear)
        return slerpShortest(curve.rotation(at.key), curve.rotation(at.key + 1), at.fraction);
    return glm::normalize(glm::quat(interpolate(curve, at, 3), interpolate(curve, at, 0), interpolate(curve, at, 1),
                                    interpolate(curve, at, 2)));
}

} // namespace rigscope
