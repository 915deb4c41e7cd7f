#pragma once

#include "engine/io/importer/fbx/objects.h"

#include <cmath>
#include <functional>
#include <optional>

namespace rigscope::fbx {

/// The times at which something that is worked out from curves needs keys.
struct KeyTimes {
    std::vector<double> times = {}; ///< Ascending. Empty if nothing moves.
    bool onlySteps = true;

    void add(const KeyTimes& other);
};

/// One number over time, in seconds from the start of its take.
class KeyCurve {
public:
    KeyCurve(const Document& document, const Object& curve, double takeStart, double takeDuration);

    [[nodiscard]] bool isEmpty() const { return keys_.empty(); }
    [[nodiscard]] bool moves() const { return moves_; }

    /// These need a curve that is not empty. Beyond its ends it holds, cycles or goes on, as it is set to.
    [[nodiscard]] double at(double time) const;
    [[nodiscard]] double firstTime() const { return keys_.front().time; }
    [[nodiscard]] double lastTime() const { return keys_.back().time; }

    /// With an extra time beside each jump, so that straight lines can follow it.
    [[nodiscard]] KeyTimes keyTimes() const;

    /// Whether it bends between keys that are over a frame apart.
    [[nodiscard]] bool curvesBetweenFrames(double frameRate) const;

    /// Whether it cycles or goes on beyond its keys within the take.
    [[nodiscard]] bool extrapolates() const;
    /// The time of the first key that `isPlayed` rejects, and that differs from a neighbour.
    [[nodiscard]] std::optional<double> firstChangeOutside(const std::function<bool(double time)>& isPlayed) const;

private:
    enum class Segment : std::uint8_t { hold, holdNext, line, cubic };

    /// Slopes are per second. Weights are the handles' lengths, as fractions of the time to the neighbouring key.
    struct Key {
        double time = 0;
        double value = 0;
        Segment toNext = Segment::line;
        float inSlope = 0;
        float outSlope = 0;
        float inWeight = 1.F / 3;
        float outWeight = 1.F / 3;
    };

    /// What it does beyond one of its ends.
    struct Extrapolation {
        enum class Kind : char { hold = 'C', slope = 'K', cycle = 'R', cycleWithOffset = 'A', oscillate = 'M' };

        explicit Extrapolation(const Record& record);

        Kind kind = Kind::hold;
        double mostCycles = INFINITY;
    };

    [[nodiscard]] double between(double time) const;
    [[nodiscard]] double beyond(double time) const;
    [[nodiscard]] KeyTimes ownKeyTimes() const;
    [[nodiscard]] KeyTimes timesBeyond(const KeyTimes& own, bool isAfter) const;
    void applyAttributes(std::size_t index, std::int64_t flags, const std::uint32_t* data);
    [[nodiscard]] double automaticSlope(std::size_t index, std::int64_t flags, double bias) const;
    void setTcbSlopes(std::size_t index, const glm::dvec3& tcb);

    std::vector<Key> keys_;
    bool moves_ = false;
    double takeDuration_;
    Extrapolation before_;
    Extrapolation after_;
};

} // namespace rigscope::fbx
