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

/// MotionBuilder's bias, in percent, pulls a slope towards that of one side. Past 500 it adds a steep part of its own.
double biased(double slope, double arriving, double leaving, double bias) {
    const double share = std::abs(bias) / 100;
    const double pull = (bias > 0 ? leaving : arriving) - slope;
    const double excess = std::max(share - 5, 0.0);
    return slope + share * pull + std::copysign(40 * excess * excess, std::abs(pull) > 1e-5 ? pull : bias);
}

} // namespace

void KeyTimes::add(const KeyTimes& other) {
    if (other.times.empty()) return;
    onlySteps &= other.onlySteps;
    std::vector<double> merged;
    std::ranges::set_union(times, other.times, std::back_inserter(merged));
    times = std::move(merged);
}

KeyCurve::Extrapolation::Extrapolation(const Record& record) {
    const Record& type = record["Type"];
    const std::int64_t code = type.text().size() == 1 ? type.text()[0] : type.integer();
    for (const Kind known : {Kind::slope, Kind::cycle, Kind::cycleWithOffset, Kind::oscillate})
        if (code == static_cast<char>(known)) kind = known;
    if (const Record& count = record["Repetition"]; !count.values.empty() && count.integer() >= 0)
        mostCycles = count.number();
    if (mostCycles == 0 && kind != Kind::slope) kind = Kind::hold;
}

KeyCurve::KeyCurve(const Document& document, const Object& curve, double takeStart, double takeDuration)
    : takeDuration_(takeDuration), before_(curve["Pre-Extrapolation"]), after_(curve["Post-Extrapolation"]) {
    const std::vector ticks = curve["KeyTime"].array<double>();
    const std::vector values = curve["KeyValueFloat"].array<double>();
    if (ticks.size() != values.size()) refuse("a curve has {} key times but {} values", ticks.size(), values.size());
    for (std::size_t i = 0; i < ticks.size(); ++i) {
        keys_.push_back({ticks[i] / document.ticksPerSecond - takeStart, values[i]});
        if (!std::isfinite(ticks[i])) refuse("the time of a key is NaN or infinite");
        if (i > 0 && ticks[i] < ticks[i - 1]) refuse("the key times of a curve go backwards");
        moves_ |= !(std::abs(values[i] - values[0]) <= 1e-6 * std::max(std::abs(values[0]), 1.0));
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
    if ((flags & constantKey) != 0) return;

    Key beyondTheEnd;
    Key& next = index + 1 < keys_.size() ? keys_[index + 1] : beyondTheEnd;
    if ((flags & cubicKey) == 0) {
        if (&next != &beyondTheEnd && next.time > key.time)
            key.outSlope = next.inSlope = static_cast<float>((next.value - key.value) / (next.time - key.time));
        return;
    }
    key.toNext = Segment::cubic;
    const glm::vec3 numbers(std::bit_cast<float>(data[0]), std::bit_cast<float>(data[1]),
                            std::bit_cast<float>(data[2]));
    if ((flags & tcbTangent) != 0) {
        setTcbSlopes(index, numbers);
        return;
    }
    if ((flags & weightedOut) != 0) key.outWeight = std::min(static_cast<float>(data[2] & 0xFFFF) / 9999, 1.F);
    if ((flags & weightedNextIn) != 0) next.inWeight = std::min(static_cast<float>(data[2] >> 16) / 9999, 1.F);
    key.outSlope = numbers[0];
    next.inSlope = numbers[1];
    if ((flags & userTangent) != 0) return;
    // Of an automatic tangent, the file has the bias in place of the slope.
    const double inBias = index == 0 ? key.outSlope : -key.inSlope;
    key.inSlope = static_cast<float>(automaticSlope(index, flags, inBias));
    key.outSlope = static_cast<float>(automaticSlope(index, flags, &next == &beyondTheEnd ? inBias : key.outSlope));
}

double KeyCurve::automaticSlope(std::size_t index, std::int64_t flags, double bias) const {
    if ((flags & timeIndependent) != 0) bias = 0;
    const Key& key = keys_[index];
    const Key& before = keys_[index == 0 ? 0 : index - 1];
    const Key& after = keys_[std::min(index + 1, keys_.size() - 1)];
    const double lead = key.time - before.time;
    const double lag = after.time - key.time;
    if (lead + lag <= 0) return 0;
    const double overall = (after.value - before.value) / (lead + lag);
    const bool besideEqual = (lead > 0 && before.value == key.value) || (lag > 0 && after.value == key.value);
    if ((flags & flatNearEqual) != 0 && besideEqual) return 0;
    if (lead <= 0 || lag <= 0) return (flags & noOvershoot) != 0 ? 0 : biased(overall, overall, overall, bias);

    const double arriving = (key.value - before.value) / lead;
    const double leaving = (after.value - key.value) / lag;
    const double slope = (flags & timeIndependent) != 0
                             ? overall
                             : biased(std::midpoint(overall, std::lerp(arriving, leaving, lead / (lead + lag))),
                                      arriving, leaving, bias);
    if ((flags & noOvershoot) == 0) return slope;
    if (arriving * leaving <= 0 || arriving * slope <= 0) return 0;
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
    const double slack = 1e-7 * std::max(std::abs(time), 1.0);
    return time < firstTime() - slack || time > lastTime() + slack ? beyond(time) : between(time);
}

double KeyCurve::beyond(double time) const {
    using enum Extrapolation::Kind;
    const bool isAfter = time > lastTime();
    const auto [kind, mostCycles] = isAfter ? after_ : before_;
    const Key& end = isAfter ? keys_.back() : keys_.front();
    const double period = lastTime() - firstTime();
    if (kind == hold || period < 1e-9) return end.value;
    if (kind == slope) return end.value + (isAfter ? end.inSlope : end.outSlope) * (time - end.time);

    const double distance = std::abs(time - end.time) / period;
    const double whole = std::min(std::floor(distance + 1e-7), mostCycles - 1);
    // From the far end towards this one, as a cycle runs.
    double share = std::clamp(distance - whole, 0.0, 1.0);
    if (kind == oscillate && std::fmod(whole, 2) == 0) share = 1 - share;
    const double rise = kind == cycleWithOffset ? (whole + 1) * (keys_.back().value - keys_.front().value) : 0;
    return isAfter ? between(firstTime() + share * period) + rise : between(lastTime() - share * period) - rise;
}

double KeyCurve::between(double time) const {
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
    KeyTimes times = ownKeyTimes();
    if (!extrapolates()) return times;
    KeyTimes more = timesBeyond(times, false);
    more.add(timesBeyond(times, true));
    times.add(more);
    return times;
}

KeyTimes KeyCurve::timesBeyond(const KeyTimes& own, bool isAfter) const {
    using enum Extrapolation::Kind;
    const auto [kind, mostCycles] = isAfter ? after_ : before_;
    const double period = lastTime() - firstTime();
    if (kind == hold || period < 1e-9) return {};
    if (kind == slope) return {{isAfter ? takeDuration_ : 0}, false};

    // Cycles are counted from the curve's own, and only those that reach into the take matter.
    const double first = std::max(std::floor(-firstTime() / period), isAfter ? 1 : -mostCycles);
    const double last = std::min(std::floor((takeDuration_ - firstTime()) / period), isAfter ? mostCycles : -1);
    if (!((last - first + 1) * static_cast<double>(own.times.size()) <= limits::arrayElements))
        refuse("a curve cycles more often than the limit of {} keys allows", limits::arrayElements);
    KeyTimes times{{}, own.onlySteps};
    for (int step = 0; step <= last - first; ++step) {
        const double start = firstTime() + (first + step) * period;
        const bool isMirrored = kind == oscillate && std::fmod(first + step, 2) != 0;
        for (const double time : own.times)
            times.times.push_back(start + (isMirrored ? lastTime() - time : time - firstTime()));
        // It may jump at either end.
        const double instant = std::min(std::max(1e-4, 4e-7 * std::abs(start)), period / 4);
        times.times.insert(times.times.end(),
                           {start - instant, start + instant, start + period - instant, start + period + instant});
    }
    std::ranges::sort(times.times);
    return times;
}

KeyTimes KeyCurve::ownKeyTimes() const {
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

bool KeyCurve::extrapolates() const {
    return moves_ && ((before_.kind != Extrapolation::Kind::hold && firstTime() > 1e-4) ||
                      (after_.kind != Extrapolation::Kind::hold && lastTime() < takeDuration_ - 1e-4));
}

std::optional<double> KeyCurve::firstChangeOutside(const std::function<bool(double)>& isPlayed) const {
    for (std::size_t key = 1; moves_ && key < keys_.size(); ++key)
        for (const Key* end : {&keys_[key - 1], &keys_[key]})
            if (std::abs(keys_[key].value - keys_[key - 1].value) > 1e-3 && !isPlayed(end->time)) return end->time;
    return {};
}

} // namespace rigscope::fbx
