#pragma once

#include <algorithm>
#include <cmath>

/// The marks of a ruler.
namespace rigscope {

/// The smallest of 1, 2 or 5 times a power of ten that is at least `least`.
[[nodiscard]] inline double roundStepAbove(double least) {
    const double decade = std::pow(10, std::floor(std::log10(least)));
    for (const double factor : {1, 2, 5})
        if (decade * factor >= least) return decade * factor;
    return decade * 10;
}

/// How many decimals it takes to write multiples of such a step.
[[nodiscard]] inline int decimalsOfStep(double step) {
    return std::max(static_cast<int>(std::ceil(-std::log10(step) - 1e-6)), 0);
}

} // namespace rigscope
