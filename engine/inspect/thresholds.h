#pragma once

#include "engine/core/result.h"

#include <span>
#include <string_view>

namespace rigscope {

/// Where the checks draw their lines. Lengths are fractions of the skeleton's rest height.
struct Thresholds {
    float restRotationWarning = 1;
    float restRotationError = 10;
    float proportions = 0.02F;
    float socketScale = 0.01F;
    float weightSumWarning = 0.001F;
    float weightSumError = 0.01F;
    float influenceError = 0.005F;
    float nonUniformScale = 0.01F;
    float bindDiffers = 0.001F;
    float loopSeamInfo = 1;
    float loopSeamWarning = 5;
    float rotationPop = 120;
    float rootMotion = 0.05F;
    float footSlide = 0.05F;

    bool operator==(const Thresholds&) const = default;

    /// Sets one by its name in thresholdFields(). Fails on an unknown name or a negative value.
    [[nodiscard]] Result<> set(std::string_view name, float value);
};

struct ThresholdField {
    std::string_view name;
    float Thresholds::*value;
    std::string_view unit;
};

[[nodiscard]] std::span<const ThresholdField> thresholdFields();

} // namespace rigscope
