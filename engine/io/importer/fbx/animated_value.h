#pragma once

#include "engine/io/importer/fbx/take.h"

#include <glm/gtc/quaternion.hpp>

namespace rigscope::fbx {

/// `order` is FBX's: 0 turns about x, then y, then z.
[[nodiscard]] glm::dquat eulerRotation(const glm::dvec3& degrees, std::int64_t order = 0);

/// One property of an object during a take, with the take's layers mixed.
class AnimatedValue {
public:
    AnimatedValue(const Take& take, const Object& object, std::string_view property, double otherwise);

    [[nodiscard]] bool isKeyed() const { return !layers_.empty(); }
    [[nodiscard]] bool isAlwaysZero() const { return !isKeyed() && rest_ == glm::dvec3(0); }
    [[nodiscard]] KeyTimes keyTimes() const;

    /// Layers mix numbers, scales and rotations each in their own way.
    [[nodiscard]] glm::dvec3 at(double time) const { return mixedAt(time, false); }
    [[nodiscard]] glm::dvec3 scaleAt(double time) const { return mixedAt(time, true); }
    [[nodiscard]] glm::dquat rotationAt(double time, std::int64_t order) const;

private:
    enum class Blend : std::uint8_t { replace, add, mix };

    struct Layer {
        Track track;
        Blend blend = Blend::replace;
        bool composesRotation = false; ///< Else it mixes the three angles one by one.
        bool multipliesScale = false;
        double weight = 1;
        const KeyCurve* weightCurve = nullptr;

        [[nodiscard]] double weightAt(double time) const;
        [[nodiscard]] glm::dvec3 mixed(const glm::dvec3& below, const glm::dvec3& value, double time) const;
    };

    [[nodiscard]] glm::dvec3 valueOf(const Track& track, double time) const;
    [[nodiscard]] glm::dvec3 mixedAt(double time, bool isScale) const;

    glm::dvec3 rest_;
    std::vector<Layer> layers_;
};

} // namespace rigscope::fbx
