#include "engine/inspect/thresholds.h"

#include <fmt/ranges.h>

#include <array>
#include <cmath>

namespace rigscope {

std::span<const ThresholdField> thresholdFields() {
    static constexpr auto fields = std::to_array<ThresholdField>({
        {"rest-rotation-warning", &Thresholds::restRotationWarning, "degrees"},
        {"rest-rotation-error", &Thresholds::restRotationError, "degrees"},
        {"proportions", &Thresholds::proportions, "of the bone's length"},
        {"socket-scale", &Thresholds::socketScale, "off 1"},
        {"weight-sum-warning", &Thresholds::weightSumWarning, "off 1"},
        {"weight-sum-error", &Thresholds::weightSumError, "off 1"},
        {"too-many-influences-error", &Thresholds::influenceError, "of the height"},
        {"non-uniform-scale", &Thresholds::nonUniformScale, "of the largest axis"},
        {"bind-differs-from-rest", &Thresholds::bindDiffers, "of the height"},
        {"loop-seam-info", &Thresholds::loopSeamInfo, "degrees"},
        {"loop-seam-warning", &Thresholds::loopSeamWarning, "degrees"},
        {"rotation-pop", &Thresholds::rotationPop, "degrees in 1/30 s"},
        {"root-motion", &Thresholds::rootMotion, "of the height"},
        {"foot-slide", &Thresholds::footSlide, "of the height"},
    });
    return fields;
}

Result<> Thresholds::set(std::string_view name, float value) {
    std::vector<std::string_view> known;
    for (const ThresholdField& field : thresholdFields()) {
        known.push_back(field.name);
        if (field.name != name) continue;
        if (!std::isfinite(value) || value < 0) return fail("the threshold '{}' must be a number from 0 up", name);
        this->*field.value = value;
        return {};
    }
    return fail("there is no threshold '{}'. There are: {}", name, fmt::join(known, ", "));
}

} // namespace rigscope
