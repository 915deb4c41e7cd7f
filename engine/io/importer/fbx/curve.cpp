#include "engine/io/importer/fbx/curve.h"

#include "engine/io/refusal.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace rigscope::fbx {
namespace {

// The bits of KeyAttrFlags.
constexpr std::int64_t constantKey = 0x2;
constexpr std::int64_t cubicKey = 0x8;
constexpr std::int64_t constantNext = 0x100;
constexpr std::int64_t tcbTangent = 0x200;
constexpr std::int64_t userTangent = 0x400;
constexpr std::int64_t flatNearEqual = 0x1000;
constexpr std::int64_t timeIndependent = 0x2000;
constexpr std::int64_t noOvershoot = 0x4000;
constexpr std::int64_t weightedOut = 0x1000000;
constexpr std::int64_t weightedNextIn = 0x2000000;

/// Four words for each set of attributes: two slopes as floats, two packed weights, and one that plays no part.
std::vector<std::uint32_t> attributeWords(const Document& document, const Record& record) {
    // ASCII files from version 7200 on write the floats' bits as integers.
    const bool areBits = !document.file.isBinary && document.file.version >= 7200;
    std::vector<std::uint32_t> words;
    for (const double number : record.array<double>())
        words.push_back(areBits && std::abs(number) < 5e9
                            ? static_cast<std::uint32_t>(static_cast<std::int64_t>(number))
                            : std::bit_cast<std::uint32_t>(static_cast<float>(number)));
    return words;
}

double bezier(double from, double first, double second, double to, double t) {
    const double u = 1 - t;
    return u * u * (u * from + 3 * t * first) + t * t * (3 * u * second + t * to);
}

bool goesOn(const Record& extrapolation) {
    const Record& type = extrapolation["Type"];
    return !type.values.empty() && type.integer() != 'C' && type.text() != "C" &&
           extrapolation["Repetition"].integer() != 0;
}

} // namespace

void KeyTimes::add(const KeyTimes& other) {
    if (other.times.empty()) return;
    onlySteps &= other.onlySteps;
    std::vector<double> merged;
    std::ranges::set_union(times, other.times, std::back_inserter(merged));
    times = std::move(merged);
}

KeyCurve::KeyCurve(const Document& document, const Object& curve, double takeStart)
    : goesOnBefore_(goesOn(curve["Pre-Extrapolation"])), goesOnAfter_(goesOn(curve["Post-Extrapolation"])) {
    const std::vector ticks = curve["KeyTime"].array<double>();
    const std::vector values = curve["KeyValueFloat"].array<double>();
    if (ticks.size() != values.size()) refuse("a curve has {} key times but {} values", ticks.size(), values.size());
    for (std::size_t i = 0; i < ticks.size(); ++i) {
        keys_.push_back({ticks[i] / document.ticksPerSecond - takeStart, values[i]});
        if (!std::isfinite(ticks[i] + values[i])) refuse("a curve has a NaN or infinite number");
        if (i > 0 && ticks[i] < ticks[i - 1]) refuse("the key times of a curve go backwards");
        moves_ |= std::abs(values[i] - values[0]) > 1e-6 * std::max(std::abs(values[0]), 1.0);
    }

    // Runs of keys share their attributes.
    const std::vector flags = curve["KeyAttrFlags"].array<std::int64_t>();
    const std::vector runs = curve["KeyAttrRefCount"].array<std::int64_t>();
    const std::vector words = attributeWords(document, curve["KeyAttrDataFloat"]);
    std::size_t key = 0;
    for (std::size_t run = 0; run < std::min({flags.size(), runs.size(), words.size() / 4}); ++run)
        for (std::int64_t i = 0; i < runs[run] && key < keys_.size(); ++i)
            applyAttributes(key++, flags[run], &words[4 * run]);

    for (std::size_t i = 1; i < keys_.size(); ++i)
        moves_ |= keys_[i - 1].toNext == Segment::cubic &&
                  std::abs(keys_[i - 1].outSlope) + std::abs(keys_[i].inSlope) > 1e-3;
}

void KeyCurve::applyAttributes(std::size_t index, std::int64_t flags, const std::uint32_t* data) {
    Key& key = keys_[index];
    if ((flags & constantKey) != 0) key.toNext = (flags & constantNext) != 0 ? Segment::holdNext : Segment::hold;
    if ((flags & constantKey) != 0 || (flags & cubicKey) == 0) return;
    key.toNext = Segment::cubic;

    Key beyondTheEnd;
    Key& next = index + 1 < keys_.size() ? keys_[index + 1] : beyondTheEnd;
    const glm::vec3 numbers(std::bit_cast<float>(data[0]), std::bit_cast<float>(data[1]),
                            std::bit_cast<float>(data[2]));
    if ((flags & tcbTangent) != 0) {
        setTcbSlopes(index, numbers);
        return;
    }
    if ((flags & weightedOut) != 0) key.outWeight = std::min(static_cast<float>(data[2] & 0xFFFF) / 9999, 1.F);
    if ((flags & weightedNextIn) != 0) next.inWeight = std::min(static_cast<float>(data[2] >> 16) / 9999, 1.F);
    // Of an automatic tangent, the file has the bias in place of the slope.
    biased_ |= (flags & (userTangent | timeIndependent)) == 0 && (numbers[0] != 0 || key.inSlope != 0);
    key.outSlope = numbers[0];
    next.inSlope = numbers[1];
    if ((flags & userTangent) == 0) key.inSlope = key.outSlope = static_cast<float>(automaticSlope(index, flags));
}

double KeyCurve::automaticSlope(std::size_t index, std::int64_t flags) const {
    const Key& key = keys_[index];
    const Key& before = keys_[index == 0 ? 0 : index - 1];
    const Key& after = keys_[std::min(index + 1, keys_.size() - 1)];
    const double lead = key.time - before.time;
    const double lag = after.time - key.time;
    if (lead + lag <= 0) return 0;
    const double overall = (after.value - before.value) / (lead + lag);
    const bool besideEqual = (lead > 0 && before.value == key.value) || (lag > 0 && after.value == key.value);
    if ((flags & flatNearEqual) != 0 && besideEqual) return 0;
    if (lead <= 0 || lag <= 0) return (flags & noOvershoot) != 0 ? 0 : overall;

    const double arriving = (key.value - before.value) / lead;
    const double leaving = (after.value - key.value) / lag;
    const double slope = (flags & timeIndependent) != 0
                             ? overall
                             : std::midpoint(overall, std::lerp(arriving, leaving, lead / (lead + lag)));
    if ((flags & noOvershoot) == 0) return slope;
    if (arriving * leaving <= 0) return 0;
    // Neither handle may reach past the neighbour's value.
    return std::copysign(std::min({std::abs(slope), std::abs(arriving) / std::max(key.inWeight, 1e-4F),
                                   std::abs(leaving) / std::max(key.outWeight, 1e-4F)}),
                         slope);
}

/// Kochanek and Bartels' tangents, from tension, continuity and bias.
void KeyCurve::setTcbSlopes(std::size_t index, const glm::dvec3& tcb) {
    const auto slopeTo = [&](std::size_t other) {
        const bool exists = other < keys_.size() && keys_[other].time != keys_[index].time;
        return exists ? (keys_[other].value - keys_[index].value) / (keys_[other].time - keys_[index].time) : 0;
    };
    const double share = (1 - tcb[0]) * (index == 0 || index + 1 == keys_.size() ? 1 : 0.5);
    const double arriving = share * (1 + tcb[2]) * slopeTo(index - 1);
    const double leaving = share * (1 - tcb[2]) * slopeTo(index + 1);
    keys_[index].inSlope = static_cast<float>(arriving + leaving + tcb[1] * (leaving - arriving));
    keys_[index].outSlope = static_cast<float>(arriving + leaving - tcb[1] * (leaving - arriving));
}

double KeyCurve::at(double time) const {
    // Times come back as floats, which may fall just short of the key that they stand for.
    const double slack = 1e-7 * std::max(std::abs(time), 1.0);
    const auto next = std::ranges::upper_bound(keys_, time + slack, {}, &Key::time);
    if (next == keys_.begin()) return next->value;
    const Key& key = *std::prev(next);
    if (next == keys_.end() || key.toNext == Segment::hold || time <= key.time + slack) return key.value;
    if (key.toNext == Segment::holdNext) return next->value;
    const double length = next->time - key.time;
    const double fraction = (time - key.time) / length;
    if (key.toNext == Segment::line) return std::lerp(key.value, next->value, fraction);

    // With weighted handles, time too follows a Bezier curve, which only ever rises.
    double t = fraction;
    if (key.outWeight != Key().outWeight || next->inWeight != Key().inWeight) {
        t = 0.5;
        for (int halving = 2; halving < 32; ++halving)
            t += std::ldexp(bezier(0, key.outWeight, 1 - next->inWeight, 1, t) < fraction ? 1 : -1, -halving);
    }
    return bezier(key.value, key.value + key.outSlope * key.outWeight * length,
                  next->value - next->inSlope * next->inWeight * length, next->value, t);
}

KeyTimes KeyCurve::keyTimes() const {
    KeyTimes result;
    for (std::size_t i = 0; moves_ && i < keys_.size(); ++i) {
        const Key& key = keys_[i];
        result.times.push_back(key.time);
        if (i + 1 == keys_.size()) break;
        const Key& next = keys_[i + 1];
        const double instant = std::min(std::max(1e-4, 4e-7 * std::abs(next.time)), (next.time - key.time) / 2);
        if (key.toNext == Segment::hold && key.value != next.value) result.times.push_back(next.time - instant);
        if (key.toNext == Segment::holdNext && key.value != next.value) result.times.push_back(key.time + instant);
        result.onlySteps &= key.toNext == Segment::hold;
    }
    return result;
}

bool KeyCurve::curvesBetweenFrames(double frameRate) const {
    const auto bends = [&](const Key& key, const Key& next) {
        const bool flat = key.value == next.value && key.outSlope == 0 && next.inSlope == 0;
        return key.toNext == Segment::cubic && !flat && (next.time - key.time) * frameRate > 1.5;
    };
    return moves_ && std::ranges::adjacent_find(keys_, bends) != keys_.end();
}

bool KeyCurve::extrapolatesWithin(double duration) const {
    return moves_ && ((goesOnBefore_ && firstTime() > 1e-4) || (goesOnAfter_ && lastTime() < duration - 1e-4));
}

} // namespace rigscope::fbx
