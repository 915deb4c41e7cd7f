#pragma once

#include <cstdint>

namespace rigscope {

enum class Easing : std::uint8_t { linear, smooth, easeIn, easeOut };

/// A planned crossfade between two looping clips. It has no state, so any time can be asked for in any order.
struct Transition {
    float start = 1;     ///< Seconds from the beginning of the first clip.
    float length = 0.3F; ///< 0 is a cut.
    Easing easing = Easing::smooth;
    bool matchPhases =
        true; ///< Both clips are then equally far through, at a pace that passes from one's to the other's.

    bool operator==(const Transition&) const = default;

    struct Moment {
        double timeA = 0;
        double timeB = 0;
        float weight = 0; ///< Of B.
    };

    [[nodiscard]] Moment at(double time, double durationA, double durationB) const;
};

} // namespace rigscope
