#include "engine/io/importer/fbx/bake.h"

#include "engine/core/limits.h"
#include "engine/io/refusal.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace rigscope::fbx {
namespace {

class Baker {
public:
    Baker(const Take& take, int width, bool isRotation, const Sampler& sample)
        : take_(take), isRotation_(isRotation), sample_(sample), curve_{Interpolation::linear, width} {}

    Curve bake(const KeyTimes& keys) && {
        addKey(0, valueAt(0));
        if (keys.times.empty()) return std::move(curve_);
        if (keys.onlySteps) curve_.interpolation = Interpolation::step;
        for (const double time : keys.times)
            if (time < take_.duration) reach(time);
        if (keys.times.back() >= take_.duration) reach(take_.duration);
        return std::move(curve_);
    }

private:
    using Numbers = std::vector<float>;

    [[nodiscard]] Numbers valueAt(double time) const {
        Numbers value(curve_.width);
        sample_(time, value);
        return value;
    }

    [[nodiscard]] std::span<const float> last() const { return curve_.value(curve_.keyCount() - 1); }
    static glm::quat rotationOf(std::span<const float> xyzw) { return {xyzw[3], xyzw[0], xyzw[1], xyzw[2]}; }

    void addKey(double time, Numbers value) {
        if (curve_.times.size() >= limits::arrayElements)
            refuse("take '{}' needs more than the limit of {} keys in one curve", take_.name, limits::arrayElements);
        if (isRotation_ && !curve_.times.empty() && glm::dot(rotationOf(last()), rotationOf(value)) < 0)
            for (float& number : value) number = -number;
        curve_.times.push_back(static_cast<float>(time));
        curve_.values.insert(curve_.values.end(), value.begin(), value.end());
        reached_ = time;
    }

    /// Whether the straight way from the last key to `end` passes close to the true values.
    [[nodiscard]] bool isStraightTo(double time, const Numbers& end) const {
        // Uneven, so that whole turns cannot slip between them.
        for (const float fraction : {0.5F, 0.19F, 0.83F}) {
            const Numbers truth = valueAt(std::lerp(reached_, time, fraction));
            if (isRotation_ &&
                degreesBetween(slerpShortest(rotationOf(last()), rotationOf(end), fraction), rotationOf(truth)) > 0.01F)
                return false;
            float size = 0;
            float error = 0;
            for (std::size_t i = 0; !isRotation_ && i < truth.size(); ++i) {
                size = std::max({size, std::abs(last()[i]), std::abs(end[i])});
                error = std::max(error, std::abs(std::lerp(last()[i], end[i], fraction) - truth[i]));
            }
            if (error > 2e-5F * size) return false;
        }
        return true;
    }

    void reach(double time) {
        if (!(static_cast<float>(time) > curve_.times.back())) return;
        Numbers value = valueAt(time);
        if (curve_.interpolation == Interpolation::step && std::ranges::equal(value, last())) return;
        const double middle = std::round(std::midpoint(reached_, time) * take_.frameRate) / take_.frameRate;
        const double margin = std::max(0.1 / take_.frameRate, 1e-6 * time);
        if (curve_.interpolation == Interpolation::linear && middle > reached_ + margin && middle < time - margin &&
            !isStraightTo(time, value)) {
            reach(middle);
            reach(time);
            return;
        }
        addKey(time, std::move(value));
    }

    const Take& take_;
    bool isRotation_;
    const Sampler& sample_;
    Curve curve_;
    double reached_ = 0;
};

} // namespace

Curve bakeNumbers(const Take& take, const KeyTimes& keys, int width, const Sampler& sample) {
    return Baker(take, width, false, sample).bake(keys);
}

Curve bakeVectors(const Take& take, const KeyTimes& keys, const std::function<glm::dvec3(double)>& sample) {
    return bakeNumbers(take, keys, 3, [&](double time, std::span<float> out) {
        const glm::vec3 vector = sample(time);
        std::ranges::copy(std::array{vector.x, vector.y, vector.z}, out.begin());
    });
}

Curve bakeRotations(const Take& take, const KeyTimes& keys, const std::function<glm::dquat(double)>& sample) {
    const Sampler numbers = [&](double time, std::span<float> out) {
        const glm::quat rotation = sample(time);
        std::ranges::copy(std::array{rotation.x, rotation.y, rotation.z, rotation.w}, out.begin());
    };
    return Baker(take, 4, true, numbers).bake(keys);
}

} // namespace rigscope::fbx
