#pragma once

#include "engine/anim/transform.h"
#include "engine/core/result.h"

#include <cstdint>
#include <span>
#include <vector>

namespace rigscope {

enum class Interpolation : std::uint8_t { step, linear, cubicSpline };

/// Keys as the file has them. Before the first key and after the last, the curve holds that key's value.
struct Curve {
    Interpolation interpolation = Interpolation::linear;
    int width = 3; ///< Numbers in one value. A rotation is x, y, z, w.
    std::vector<float> times = {};
    std::vector<float> values = {}; ///< A cubic key has three values: in-tangent, value, out-tangent.
    bool isPacked = false;          ///< Export stores it in 16 bits. Only for a rotation that is not cubic.

    bool operator==(const Curve&) const = default;

    [[nodiscard]] int keyCount() const { return static_cast<int>(times.size()); }
    [[nodiscard]] int valuesPerKey() const { return interpolation == Interpolation::cubicSpline ? 3 : 1; }
    [[nodiscard]] std::span<const float> value(int key) const;
    /// `slot` counts values, and so `width` numbers at a time.
    [[nodiscard]] bool isTangent(std::size_t slot) const { return valuesPerKey() == 3 && slot % 3 != 1; }

    /// Only for a curve of width 4. Not normalized, and with the sign as stored.
    [[nodiscard]] glm::quat rotation(int key) const;
};

/// The sampling functions below need a curve that passes this.
[[nodiscard]] Result<> validate(const Curve& curve);

/// Whether its value changes over time, by more than `slack` in any number.
[[nodiscard]] bool varies(const Curve& curve, float slack = 0);

/// Writes `curve.width` numbers.
void sampleCurve(const Curve& curve, double time, std::span<float> out);
[[nodiscard]] float sampleComponent(const Curve& curve, double time, int component);
[[nodiscard]] glm::vec3 sampleVector(const Curve& curve, double time);
[[nodiscard]] glm::quat sampleRotation(const Curve& curve, double time);

} // namespace rigscope
