// Highway compiles this file once for each instruction set, and picks one when the program runs.
#include "engine/crowd/pose_kernel.h"

#include "engine/crowd/simd.h"

// Vectors of a size that is unknown at compile time cannot be kept in arrays. Those processors have NEON too.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/crowd/pose_kernel.cpp"
#include <hwy/foreach_target.h>
// It must follow foreach_target.h.
#include "engine/anim/quads-inl.h"

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rigscope::kernel::HWY_NAMESPACE {

static_assert(lanes <= batchSize);

HWY_INLINE Quad load(const WideQuad& wide) {
    const float* at = wide.numbers.data();
    return {Load(tag, at), Load(tag, at + batchSize), Load(tag, at + 2 * batchSize), Load(tag, at + 3 * batchSize)};
}

HWY_INLINE void store(const Quad& quad, WideQuad& wide) {
    float* at = wide.numbers.data();
    Store(quad.x, tag, at);
    Store(quad.y, tag, at + batchSize);
    Store(quad.z, tag, at + 2 * batchSize);
    Store(quad.w, tag, at + 3 * batchSize);
}

HWY_INLINE Quad broadcast(const glm::vec4& value) {
    return {Set(tag, value.x), Set(tag, value.y), Set(tag, value.z), Set(tag, value.w)};
}

HWY_INLINE void scatter(const Quad& quad, glm::vec4* first, std::size_t apart) {
    scatter(quad, [=](int member) { return &first[member * apart].x; });
}

#if HWY_TARGET == HWY_SCALAR

class Sampler {
public:
    explicit Sampler(const BakedClip::Position* members) : at_(*members) {}

    [[nodiscard]] Quad track(std::size_t index) const {
        return broadcast(at_.quads[2 * index] + at_.seconds * at_.quads[2 * index + 1]);
    }

private:
    BakedClip::Position at_;
};

#else

class Sampler {
public:
    HWY_INLINE explicit Sampler(const BakedClip::Position* members)
        : members_(members), seconds_{secondsOf(0), secondsOf(1), secondsOf(2), secondsOf(3)} {}

    [[nodiscard]] HWY_INLINE Quad track(std::size_t index) const {
        return transposed({valueOf(0, index, seconds_.x), valueOf(1, index, seconds_.y), valueOf(2, index, seconds_.z),
                           valueOf(3, index, seconds_.w)});
    }

private:
    [[nodiscard]] HWY_INLINE Vector secondsOf(int member) const {
        return join(Set(four, members_[member].seconds), Set(four, members_[member + partner].seconds));
    }

    [[nodiscard]] HWY_INLINE Vector valueOf(int member, std::size_t track, Vector seconds) const {
        const glm::vec4* lower = members_[member].quads + 2 * track;
        const glm::vec4* upper = members_[member + partner].quads + 2 * track;
        return MulAdd(join(LoadU(four, &lower[1].x), LoadU(four, &upper[1].x)), seconds,
                      join(LoadU(four, &lower[0].x), LoadU(four, &upper[0].x)));
    }

    const BakedClip::Position* members_;
    Quad seconds_;
};

#endif

/// sin(t * angle) / sin(angle), the weight of one end of a slerp, as a power series in cos(angle) - 1. Its
/// coefficients depend only on t, so all of a member's joints share them.
class SlerpWeight {
public:
    HWY_INLINE explicit SlerpWeight(Vector t) {
        terms_[0].value = t;
        for (int i = 1; i <= degree; ++i) {
            const auto n = static_cast<float>(i);
            // At the widest angle each term is about half the one before, so the last stands in for those left out.
            const float factor = (i == degree ? 1.8F : 1) / (n * (2 * n + 1));
            terms_[i].value = terms_[i - 1].value * MulSub(t, t, Set(tag, n * n)) * Set(tag, factor);
        }
    }

    [[nodiscard]] HWY_INLINE Vector at(Vector cosineLessOne) const {
        Vector sum = terms_[degree].value;
        for (int i = degree - 1; i >= 0; --i) sum = MulAdd(sum, cosineLessOne, terms_[i].value);
        return sum;
    }

private:
    static constexpr int degree = 6;

    struct Term {
        Vector value;
    };
    std::array<Term, degree + 1> terms_;
};

HWY_INLINE void sampleTracks(const TrackPlan& plan, const BakedClip::Position* members, WideQuad* quads) {
    const Sampler sampler(members);
    for (std::size_t track = 0, count = plan.tracks.size(); track < count; ++track)
        store(sampler.track(track), quads[track]);
}

/// Blends `quads` towards the other clips. Returns the members whose shorter arc is in doubt.
HWY_INLINE unsigned blendTracks(const TrackPlan& plan, const BakedClip::Position* members, const float* weights,
                                WideQuad* quads) {
    const Sampler sampler(members);
    const Vector one = Set(tag, 1);
    const Vector weight = LoadU(tag, weights);
    const SlerpWeight ofFrom(one - weight);
    const SlerpWeight ofTo(weight);
    Vector leastCosine = one;
    const std::size_t rotations = plan.rotationCount;
    for (std::size_t track = 0; track < rotations; ++track) {
        const Quad from = load(quads[track]);
        const Quad to = sampler.track(track);
        // The result is normalized later, so it is enough to bring `to` to the length of `from`.
        const Vector fromSquared = dot(from, from);
        const Vector perLengths = one / Sqrt(fromSquared * dot(to, to));
        const Vector cosine = dot(from, to) * perLengths;
        const Vector lessOne = Abs(cosine) - one;
        leastCosine = Min(leastCosine, Abs(cosine));
        store(weighted(from, ofFrom.at(lessOne), to, CopySign(ofTo.at(lessOne) * (fromSquared * perLengths), cosine)),
              quads[track]);
    }
    for (std::size_t track = rotations, count = plan.tracks.size(); track < count; ++track)
        store(weighted(load(quads[track]), one - weight, sampler.track(track), weight), quads[track]);

    std::array<std::uint8_t, 8> doubtful{};
    StoreMaskBits(tag, Lt(leastCosine, Set(tag, 2 * BakedClip::quaternionTolerance)), doubtful.data());
    return doubtful[0];
}

/// The upper three rows of an affine matrix.
struct Matrix {
    Quad x, y, z;
};

HWY_INLINE Quad rowTimes(const Quad& row, const Matrix& m) {
    return {MulAdd(row.x, m.x.x, MulAdd(row.y, m.y.x, row.z * m.z.x)),
            MulAdd(row.x, m.x.y, MulAdd(row.y, m.y.y, row.z * m.z.y)),
            MulAdd(row.x, m.x.z, MulAdd(row.y, m.y.z, row.z * m.z.z)),
            MulAdd(row.x, m.x.w, MulAdd(row.y, m.y.w, MulAdd(row.z, m.z.w, row.w)))};
}

/// Gives each rotation a length of the root of 2, at which its matrix needs no doubling. In a loop of its own, the
/// slow division holds nothing else up.
HWY_INLINE void normalizeRotations(const TrackPlan& plan, WideQuad* quads) {
    for (WideQuad& wide : std::span(quads, plan.rotationCount)) {
        const Quad q = load(wide);
        const Vector factor = Sqrt(Set(tag, 2) / dot(q, q));
        store({q.x * factor, q.y * factor, q.z * factor, q.w * factor}, wide);
    }
}

HWY_INLINE Matrix localMatrix(const TrackPlan::Step& step, const WideQuad* quads) {
    const Quad q = load(quads[step.rotation]);
    const Quad t = load(quads[step.translation]);
    const Vector one = Set(tag, 1);
    const Vector wx = q.w * q.x;
    const Vector wy = q.w * q.y;
    const Vector wz = q.w * q.z;
    const Vector withoutXx = NegMulAdd(q.x, q.x, one);
    Matrix m{{NegMulAdd(q.y, q.y, NegMulAdd(q.z, q.z, one)), MulSub(q.x, q.y, wz), MulAdd(q.x, q.z, wy), t.x},
             {MulAdd(q.x, q.y, wz), NegMulAdd(q.z, q.z, withoutXx), MulSub(q.y, q.z, wx), t.y},
             {MulSub(q.x, q.z, wy), MulAdd(q.y, q.z, wx), NegMulAdd(q.y, q.y, withoutXx), t.z}};
    if (step.scale == TrackPlan::none) return m;
    const Quad s = load(quads[step.scale]);
    return {{m.x.x * s.x, m.x.y * s.y, m.x.z * s.z, t.x},
            {m.y.x * s.x, m.y.y * s.y, m.y.z * s.z, t.y},
            {m.z.x * s.x, m.z.y * s.y, m.z.z * s.z, t.z}};
}

unsigned evaluateBatch(const TrackPlan& plan, const Batch& batch, Scratch& scratch, glm::vec4* palettes,
                       std::size_t texels) {
    WideQuad* quads = scratch.quads.data();
    WideQuad* matrices = scratch.matrices.data() + 3; // So that TrackPlan::none finds the identity.
    unsigned doubtful = 0;
    // Fetching the next batch's memory bit by bit, between the arithmetic, makes a large crowd as fast as a small one.
    const glm::vec4* ahead = palettes + (batch.isFollowed ? batchSize * texels : 0);
    for (int member = 0; member < batchSize; member += lanes) {
        sampleTracks(plan, &batch.from[member], quads);
        if (batch.blends) doubtful |= blendTracks(plan, &batch.to[member], &batch.weights[member], quads) << member;

        normalizeRotations(plan, quads);

        WideQuad* model = matrices; // NOLINT(misc-const-correctness): it misses the stores through ++.
        for (const TrackPlan::Step& step : plan.steps) {
            const Matrix local = localMatrix(step, quads);
            const WideQuad* parent = matrices + 3 * step.parent;
            for (int row = 0; row < 3; ++row) store(rowTimes(load(parent[row]), local), *model++);
        }

        glm::vec4* texel = palettes + member * texels; // NOLINT(misc-const-correctness): likewise.
        for (const TrackPlan::Output& output : plan.outputs) {
            const glm::mat3x4& rows = output.offsetRows;
            const Matrix offset{broadcast(rows[0]), broadcast(rows[1]), broadcast(rows[2])};
            const WideQuad* node = matrices + 3 * output.step;
            for (int row = 0; row < 3; ++row) {
                scatter(rowTimes(load(node[row]), offset), texel++, texels);
                for (int line = 0; line < (lanes + 3) / 4; ++line) hwy::Prefetch(ahead + 4 * line);
                ahead += lanes;
            }
        }
        for (std::size_t track = plan.firstMorphTrack; track < plan.tracks.size(); ++track)
            scatter(load(quads[track]), texel++, texels);
    }
    return doubtful;
}

} // namespace rigscope::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rigscope {
namespace kernel {

HWY_EXPORT(evaluateBatch);

Scratch::Scratch(const TrackPlan& plan) : quads(plan.tracks.size()) {
    const auto widened = [](const glm::vec4& value) {
        WideQuad wide{};
        for (int i = 0; i < std::ssize(wide.numbers); ++i) wide.numbers[i] = value[i / batchSize];
        return wide;
    };
    for (const glm::vec4& constant : plan.constants) quads.push_back(widened(constant));
    for (int row = 0; row < 3; ++row) matrices.push_back(widened(glm::mat4(1)[row]));
    matrices.resize(3 * (plan.steps.size() + 1));
}

unsigned evaluate(const TrackPlan& plan, const Batch& batch, Scratch& scratch, glm::vec4* palettes,
                  std::size_t texels) {
    return HWY_DYNAMIC_DISPATCH(evaluateBatch)(plan, batch, scratch, palettes, texels);
}

} // namespace kernel

std::vector<std::string> simdTargets() {
    std::vector<std::string> names;
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) names.emplace_back(hwy::TargetName(target));
    return names;
}

void useSimdTarget(const std::string& name) {
    hwy::SetSupportedTargetsForTest(0);
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets())
        if (name == hwy::TargetName(target)) hwy::SetSupportedTargetsForTest(target);
}

} // namespace rigscope
#endif
