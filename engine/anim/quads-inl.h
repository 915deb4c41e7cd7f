// Four numbers for each lane of a SIMD vector. Highway includes this once for each instruction set.
#if defined(RIGSCOPE_QUADS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RIGSCOPE_QUADS_INL
#undef RIGSCOPE_QUADS_INL
#else
#define RIGSCOPE_QUADS_INL
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rigscope::kernel::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, 8>;
using Vector = hn::Vec<Tag>;
constexpr Tag tag;
constexpr int lanes = hn::MaxLanes(tag);

/// x, y, z and w, or one row of a matrix, in each lane.
struct Quad {
    Vector x, y, z, w;
};

HWY_INLINE Vector dot(const Quad& a, const Quad& b) {
    return MulAdd(a.x, b.x, Mul(a.y, b.y)) + MulAdd(a.z, b.z, Mul(a.w, b.w));
}

HWY_INLINE Quad weighted(const Quad& a, Vector ofA, const Quad& b, Vector ofB) {
    return {MulAdd(a.x, ofA, Mul(b.x, ofB)), MulAdd(a.y, ofA, Mul(b.y, ofB)), MulAdd(a.z, ofA, Mul(b.z, ofB)),
            MulAdd(a.w, ofA, Mul(b.w, ofB))};
}

#if HWY_TARGET == HWY_SCALAR

template <typename At>
HWY_INLINE Quad gather(const At& at) {
    return {Set(tag, at(0)[0]), Set(tag, at(0)[1]), Set(tag, at(0)[2]), Set(tag, at(0)[3])};
}

template <typename At>
HWY_INLINE void scatter(const Quad& quad, const At& at) {
    for (int part = 0; const Vector& number : {quad.x, quad.y, quad.z, quad.w}) at(0)[part++] = GetLane(number);
}

#else

constexpr hn::FixedTag<float, 4> four;

/// Transposes each block of four lanes: between four numbers in a row and the same number of four in a vector.
HWY_INLINE Quad transposed(const Quad& quad) {
    const hn::Repartition<std::uint64_t, Tag> pairs;
    const auto lowXy = BitCast(pairs, InterleaveLower(tag, quad.x, quad.y));
    const auto highXy = BitCast(pairs, InterleaveUpper(tag, quad.x, quad.y));
    const auto lowZw = BitCast(pairs, InterleaveLower(tag, quad.z, quad.w));
    const auto highZw = BitCast(pairs, InterleaveUpper(tag, quad.z, quad.w));
    return {BitCast(tag, InterleaveLower(pairs, lowXy, lowZw)), BitCast(tag, InterleaveUpper(pairs, lowXy, lowZw)),
            BitCast(tag, InterleaveLower(pairs, highXy, highZw)), BitCast(tag, InterleaveUpper(pairs, highXy, highZw))};
}

/// Before that, lane i shares its vector with lane i + 4, where there are eight.
constexpr int partner = lanes - 4;

template <typename Half>
HWY_INLINE Vector join(Half lower, [[maybe_unused]] Half upper) {
    if constexpr (lanes == 8)
        return Combine(tag, upper, lower);
    else
        return lower;
}

template <typename Whole>
HWY_INLINE void split(Whole both, float* lower, [[maybe_unused]] float* upper) {
    if constexpr (lanes == 8) {
        StoreU(LowerHalf(four, both), four, lower);
        StoreU(UpperHalf(four, both), four, upper);
    } else {
        StoreU(both, tag, lower);
    }
}

/// `at(lane)` points to that lane's four numbers, here and below.
template <typename At>
HWY_INLINE Quad gather(const At& at) {
    return transposed({join(LoadU(four, at(0)), LoadU(four, at(partner))),
                       join(LoadU(four, at(1)), LoadU(four, at(1 + partner))),
                       join(LoadU(four, at(2)), LoadU(four, at(2 + partner))),
                       join(LoadU(four, at(3)), LoadU(four, at(3 + partner)))});
}

template <typename At>
HWY_INLINE void scatter(const Quad& quad, const At& at) {
    const Quad byLane = transposed(quad);
    split(byLane.x, at(0), at(partner));
    split(byLane.y, at(1), at(1 + partner));
    split(byLane.z, at(2), at(2 + partner));
    split(byLane.w, at(3), at(3 + partner));
}

#endif

} // namespace rigscope::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
