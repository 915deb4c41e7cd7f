// Highway compiles this file once for each instruction set, and picks one when the program runs.
#include "engine/anim/joint_kernel.h"

#include <algorithm>
#include <cstring>

// Vectors of a size that is unknown at compile time cannot be kept in structs. Those processors have NEON too.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/anim/joint_kernel.cpp"
#include <hwy/foreach_target.h>
// They must follow foreach_target.h.
#include "engine/anim/quads-inl.h"

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rigscope::kernel::HWY_NAMESPACE {

static_assert(sizeof(Transform) == 10 * sizeof(float) && offsetof(glm::quat, x) == 0);

template <typename... Lower>
HWY_INLINE Vector polynomial(Vector x, float highest, Lower... lower) {
    Vector sum = Set(tag, highest);
    ((sum = MulAdd(sum, x, Set(tag, lower))), ...);
    return sum;
}

/// sin(x) / x of x squared, to 4e-8 up to a quarter turn.
HWY_INLINE Vector sinc(Vector squared) {
    return polynomial(squared, -1 / 39916800.F, 1 / 362880.F, -1 / 5040.F, 1 / 120.F, -1 / 6.F, 1.F);
}

/// A quaternion of zeros is no rotation, as it is to glm.
HWY_INLINE Quad normalized(const Quad& q) {
    const Vector length = Sqrt(dot(q, q));
    const auto isZero = Eq(length, Zero(tag));
    const Vector factor = IfThenZeroElse(isZero, Set(tag, 1) / length);
    return {q.x * factor, q.y * factor, q.z * factor, IfThenElse(isZero, Set(tag, 1), q.w * factor)};
}

/// slerpShortest, to the last digits of a float, for weights from 0 to 1.
HWY_INLINE Quad slerp(const Quad& rawFrom, const Quad& rawTo, Vector weight) {
    const Quad from = normalized(rawFrom);
    const Quad to = normalized(rawTo);
    const Vector one = Set(tag, 1);
    const Vector signedCosine = dot(from, to);
    const Vector cosine = Abs(signedCosine);
    // The arc cosine over the root of 1 - cosine, to 2e-8 (Abramowitz and Stegun, 4.4.46).
    const Vector factor = polynomial(cosine, -0.0012624911F, 0.0066700901F, -0.0170881256F, 0.0308918810F,
                                     -0.0501743046F, 0.0889789874F, -0.2145988016F, 1.5707963050F);
    const Vector angleSquared = (one - cosine) * factor * factor;
    const Vector rest = one - weight;
    const Vector perWhole = one / sinc(angleSquared);
    const Vector ofTo = weight * sinc(weight * weight * angleSquared) * perWhole;
    return weighted(from, rest * sinc(rest * rest * angleSquared) * perWhole, to,
                    IfThenElse(Lt(signedCosine, Zero(tag)), Neg(ofTo), ofTo));
}

/// A time lies `fraction` of the way from one key to the next. They are the same key where that alone decides.
struct KeyPair {
    int from;
    int to;
    float fraction;
};

HWY_INLINE KeyPair keysAround(const SamplingPlan::Axis& axis, double time) {
    const std::span<const float> times = axis.times;
    const int last = static_cast<int>(times.size()) - 1;
    // Compared as floats, 0.1 lands on the key that the file stores for 0.1, not just before it.
    const auto rounded = static_cast<float>(time);
    if (rounded < times[0]) return {0, 0, 0};
    if (!(rounded < times[last])) return {last, last, 0};
    int key = std::min(static_cast<int>(std::min(1e9F, (rounded - times[0]) * axis.keysPerSecond)), last - 1);
    if (rounded < times[key] || rounded >= times[key + 1])
        key = static_cast<int>(std::ranges::upper_bound(times, rounded) - times.begin()) - 1;
    if (axis.isStepped) return {key, key, 0};
    const double start = times[key];
    return {key, key + 1, static_cast<float>(std::max(time - start, 0.0) / (times[key + 1] - start))};
}

void sampleBlockLanes(const SamplingPlan::Block& block, double time, Transform* transforms) {
    auto* numbers = reinterpret_cast<float*>(transforms);
    std::array<KeyPair, std::size_t{3} * SamplingPlan::blockNodes>
        keys; // NOLINT(*-member-init): filled as far as read.
    for (std::size_t axis = 0; axis < block.axes.size(); ++axis) keys[axis] = keysAround(block.axes[axis], time);

    for (const auto& [value, place] : block.stillRotations) std::memcpy(numbers + place, &value, sizeof value);
    for (const auto& [value, place] : block.stillVectors) std::memcpy(numbers + place, &value, sizeof value);
    for (const auto& [values, axis, place] : block.vectors) {
        const auto [from, to, fraction] = keys[axis];
        for (int part = 0; part < 3; ++part)
            numbers[place + part] = values[3 * from + part] * (1 - fraction) + values[3 * to + part] * fraction;
    }
    const auto count = static_cast<int>(block.rotations.size());
    for (int first = 0; first < count; first += lanes) {
        // Lanes beyond the end do the last track again.
        const auto track = [&, tracks = block.rotations.data()](int lane) {
            return tracks[std::min(first + lane, count - 1)];
        };
        Vector weight = Set(tag, keys[track(0).axis].fraction);
        if (track(0).axis != track(lanes - 1).axis) {
            std::array<float, lanes> fractions{};
            for (int lane = 0; lane < lanes; ++lane) fractions[lane] = keys[track(lane).axis].fraction;
            weight = LoadU(tag, fractions.data());
        }
        scatter(
            slerp(
                gather([&](int lane) { return track(lane).values + std::ptrdiff_t{4} * keys[track(lane).axis].from; }),
                gather([&](int lane) { return track(lane).values + std::ptrdiff_t{4} * keys[track(lane).axis].to; }),
                weight),
            [&](int lane) { return numbers + track(lane).place; });
    }
    for (const auto& [curve, place] : block.cubics) {
        if (curve->width == 3) {
            sampleCurve(*curve, time, {numbers + place, 3});
        } else {
            const glm::quat rotation = sampleRotation(*curve, time);
            std::memcpy(numbers + place, &rotation, sizeof rotation);
        }
    }
}

void mixTransformLanes(std::span<const Transform> from, const Transform* to, float weight, Transform* out) {
    const auto count = static_cast<int>(from.size());
    for (int first = 0; first < count; first += lanes) {
        const auto node = [&](int lane) { return std::min(first + lane, count - 1); };
        scatter(slerp(gather([&](int lane) { return &from[node(lane)].rotation.x; }),
                      gather([&](int lane) { return &to[node(lane)].rotation.x; }), Set(tag, weight)),
                [&](int lane) { return &out[node(lane)].rotation.x; });
    }
    for (int node = 0; node < count; ++node)
        for (int part = 0; part < 3; ++part) {
            out[node].translation[part] =
                from[node].translation[part] * (1 - weight) + to[node].translation[part] * weight;
            out[node].scale[part] = from[node].scale[part] * (1 - weight) + to[node].scale[part] * weight;
        }
}

#if HWY_TARGET == HWY_SCALAR

void multiplyDownLanes(std::span<const int> parents, const Transform* local, glm::mat4* model) {
    for (std::size_t node = 0; node < parents.size(); ++node)
        model[node] = parents[node] == noNode ? toMatrix(local[node]) : model[parents[node]] * toMatrix(local[node]);
}

void multiplyByInverseBindLanes(const Skin& skin, const glm::mat4* model, glm::mat4* palette) {
    for (std::size_t i = 0; i < skin.joints.size(); ++i) palette[i] = model[skin.joints[i]] * skin.inverseBinds[i];
}

#else

/// The rotation and scale of `lanes` transforms as matrices: each of the nine numbers for all of them in turn.
template <typename At>
HWY_INLINE void storeAxes(const At& transformAt, float* axes) {
    const Quad q = gather([&](int lane) { return &transformAt(lane)->rotation.x; });
    // From the last number of the rotation on, since nothing may follow the scale.
    const Quad tail = gather([&](int lane) { return &transformAt(lane)->rotation.w; });
    const Vector one = Set(tag, 1);
    const Vector x2 = q.x + q.x;
    const Vector y2 = q.y + q.y;
    const Vector z2 = q.z + q.z;
    const Quad wTimes{x2 * q.w, y2 * q.w, z2 * q.w, one};
    Store(NegMulAdd(y2, q.y, NegMulAdd(z2, q.z, one)) * tail.y, tag, axes);
    Store(MulAdd(x2, q.y, wTimes.z) * tail.y, tag, axes += lanes);
    Store(MulSub(x2, q.z, wTimes.y) * tail.y, tag, axes += lanes);
    Store(MulSub(x2, q.y, wTimes.z) * tail.z, tag, axes += lanes);
    Store(NegMulAdd(x2, q.x, NegMulAdd(z2, q.z, one)) * tail.z, tag, axes += lanes);
    Store(MulAdd(y2, q.z, wTimes.x) * tail.z, tag, axes += lanes);
    Store(MulAdd(x2, q.z, wTimes.y) * tail.w, tag, axes += lanes);
    Store(MulSub(y2, q.z, wTimes.x) * tail.w, tag, axes += lanes);
    Store(NegMulAdd(x2, q.x, NegMulAdd(y2, q.y, one)) * tail.w, tag, axes + lanes);
}

void multiplyDownLanes(std::span<const int> parents, const Transform* local, glm::mat4* model) {
    static constexpr std::array<float, 16> identity = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    const auto count = static_cast<int>(parents.size());
    alignas(32) std::array<float, std::size_t{9} * lanes> axes{};
    for (int first = 0; first < count; first += lanes) {
        storeAxes([&](int lane) { return local + std::min(first + lane, count - 1); }, axes.data());
        for (int node = first; node < std::min(first + lanes, count); ++node) {
            const float* parent = parents[node] == noNode ? identity.data() : &model[parents[node]][0].x;
            const auto x = LoadU(four, parent);
            const auto y = LoadU(four, parent + 4);
            const auto z = LoadU(four, parent + 8);
            const glm::vec3& move = local[node].translation;
            StoreU(MulAdd(x, Set(four, move.x), MulAdd(y, Set(four, move.y), z * Set(four, move.z))) +
                       LoadU(four, parent + 12),
                   four, &model[node][3].x);
            for (int column = 0; column < 3; ++column) {
                const int at = 3 * column * lanes + node - first;
                StoreU(MulAdd(x, Set(four, axes[at]),
                              MulAdd(y, Set(four, axes[at + lanes]), z * Set(four, axes[at + 2 * lanes]))),
                       four, &model[node][column].x);
            }
        }
    }
}

/// Each block of four lanes makes one column.
void multiplyByInverseBindLanes(const Skin& skin, const glm::mat4* model, glm::mat4* palette) {
    const glm::mat4* inverseBind = skin.inverseBinds.data();
    for (const int joint : skin.joints) {
        const float* left = &model[joint][0].x;
        const Quad columns{LoadDup128(tag, left), LoadDup128(tag, left + 4), LoadDup128(tag, left + 8),
                           LoadDup128(tag, left + 12)};
        for (int column = 0; column < 4; column += lanes / 4) {
            const Vector right = LoadU(tag, &(*inverseBind)[column].x);
            StoreU(dot(columns, {hn::Broadcast<0>(right), hn::Broadcast<1>(right), hn::Broadcast<2>(right),
                                 hn::Broadcast<3>(right)}),
                   tag, &(*palette)[column].x);
        }
        ++inverseBind;
        ++palette;
    }
}

#endif

} // namespace rigscope::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rigscope::kernel {

HWY_EXPORT(sampleBlockLanes);
HWY_EXPORT(mixTransformLanes);
HWY_EXPORT(multiplyDownLanes);
HWY_EXPORT(multiplyByInverseBindLanes);

void sampleBlock(const SamplingPlan::Block& block, double time, Transform* transforms) {
    HWY_DYNAMIC_DISPATCH(sampleBlockLanes)(block, time, transforms);
}

void mixTransforms(std::span<const Transform> from, const Transform* to, float weight, Transform* out) {
    if (weight > 0 && weight < 1) {
        HWY_DYNAMIC_DISPATCH(mixTransformLanes)(from, to, weight, out);
        return;
    }
    for (std::size_t node = 0; node < from.size(); ++node) out[node] = mix(from[node], to[node], weight);
}

void multiplyDown(std::span<const int> parents, const Transform* local, glm::mat4* model) {
    HWY_DYNAMIC_DISPATCH(multiplyDownLanes)(parents, local, model);
}

void multiplyByInverseBinds(const Skin& skin, const glm::mat4* model, glm::mat4* palette) {
    HWY_DYNAMIC_DISPATCH(multiplyByInverseBindLanes)(skin, model, palette);
}

} // namespace rigscope::kernel
#endif
