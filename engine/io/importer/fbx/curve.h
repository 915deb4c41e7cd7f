#pragma once

#include "engine/io/importer/fbx/objects.h"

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
    KeyCurve(const Document& document, const Object& curve, double takeStart);

    [[nodiscard]] bool isEmpty() const { return keys_.empty(); }
    [[nodiscard]] bool moves() const { return moves_; }

    /// These need a curve that is not empty. Beyond its ends it holds its value.
    [[nodiscard]] double at(double time) const;
    [[nodiscard]] double firstTime() const { return keys_.front().time; }
    [[nodiscard]] double lastTime() const { return keys_.back().time; }

    /// With an extra time beside each jump, so that straight lines can follow it.
    [[nodiscard]] KeyTimes keyTimes() const;

    /// Whether an automatic tangent has MotionBuilder's bias, which is not applied.
    [[nodiscard]] bool hasTangentBias() const { return moves_ && biased_; }

    /// Whether it bends between keys that are over a frame apart.
    [[nodiscard]] bool curvesBetweenFrames(double frameRate) const;

    /// Whether it is meant to cycle or go on beyond its keys within a take that long.
    [[nodiscard]] bool extrapolatesWithin(double duration) const;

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

    void applyAttributes(std::size_t index, std::int64_t flags, const std::uint32_t* data);
    [[nodiscard]] double automaticSlope(std::size_t index, std::int64_t flags) const;
    void setTcbSlopes(std::size_t index, const glm::dvec3& tcb);

    std::vector<Key> keys_;
    bool moves_ = false;
    bool biased_ = false;
    bool goesOnBefore_ = false;
    bool goesOnAfter_ = false;
};

} // namespace rigscope::fbx
