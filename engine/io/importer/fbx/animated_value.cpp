#include "engine/io/importer/fbx/animated_value.h"

#include <algorithm>

namespace rigscope::fbx {

glm::dquat eulerRotation(const glm::dvec3& degrees, std::int64_t order) {
    constexpr std::array<std::string_view, 6> orders = {"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
    glm::dquat rotation(1, 0, 0, 0);
    for (const char letter : orders[order >= 0 && order < std::ssize(orders) ? order : 0]) {
        glm::dvec3 axis(0);
        axis[letter - 'x'] = 1;
        if (const double angle = degrees[letter - 'x']; angle != 0)
            rotation = glm::angleAxis(glm::radians(angle), axis) * rotation;
    }
    return rotation;
}

AnimatedValue::AnimatedValue(const Take& take, const Object& object, std::string_view property, double otherwise)
    : rest_(object.properties.vector(property, otherwise)) {
    for (const Track& track : take.tracksOf(object, property)) {
        Layer& layer = layers_.emplace_back(Layer{track});
        // The lowest layer has nothing to mix with.
        if (track.layer == 0) continue;
        const Object& source = *take.layers[track.layer];
        const std::int64_t mode = source.properties.integer("BlendMode", 0);
        if (mode == 0) layer.blend = Blend::add;
        if (mode == 2) layer.blend = Blend::mix;
        layer.composesRotation = source.properties.integer("RotationAccumulationMode", 0) == 0;
        layer.multipliesScale = source.properties.integer("ScaleAccumulationMode", 0) == 0;
        layer.weight = source.properties.number("Weight", 100);
        if (const std::vector<Track>& weights = take.tracksOf(source, "Weight"); !weights.empty())
            layer.weightCurve = weights.front().curves[0];
    }
}

KeyTimes AnimatedValue::keyTimes() const {
    KeyTimes times;
    for (const Layer& layer : layers_)
        for (const KeyCurve* curve :
             {layer.track.curves[0], layer.track.curves[1], layer.track.curves[2], layer.weightCurve})
            if (curve) times.add(curve->keyTimes());
    return times;
}

double AnimatedValue::Layer::weightAt(double time) const {
    return std::clamp((weightCurve ? weightCurve->at(time) : weight) / 100, 0.0, 1.0);
}

glm::dvec3 AnimatedValue::Layer::mixed(const glm::dvec3& below, const glm::dvec3& value, double time) const {
    if (blend == Blend::replace) return value;
    return blend == Blend::add ? below + value * weightAt(time) : glm::mix(below, value, weightAt(time));
}

glm::dvec3 AnimatedValue::valueOf(const Track& track, double time) const {
    glm::dvec3 value;
    for (int i = 0; i < 3; ++i)
        value[i] = track.curves[i] ? track.curves[i]->at(time) : track.fixed[i].value_or(rest_[i]);
    return value;
}

glm::dvec3 AnimatedValue::mixedAt(double time, bool isScale) const {
    const auto power = [](const glm::dvec3& scale, double exponent) {
        return exponent == 0 ? glm::dvec3(1) : glm::sign(scale) * glm::pow(glm::abs(scale), glm::dvec3(exponent));
    };
    glm::dvec3 result = rest_;
    for (const Layer& layer : layers_) {
        const glm::dvec3 value = valueOf(layer.track, time);
        if (isScale && layer.multipliesScale && layer.blend != Blend::replace) {
            const double weight = layer.weightAt(time);
            result = power(result, layer.blend == Blend::add ? 1 : 1 - weight) * power(value, weight);
        } else {
            result = layer.mixed(result, value, time);
        }
    }
    return result;
}

glm::dquat AnimatedValue::rotationAt(double time, std::int64_t order) const {
    // Angles are mixed as they are until a layer asks for whole rotations.
    glm::dvec3 angles = rest_;
    std::optional<glm::dquat> composed;
    for (const Layer& layer : layers_) {
        const glm::dvec3 value = valueOf(layer.track, time);
        if (layer.blend == Blend::replace) composed.reset();
        if (layer.blend == Blend::replace || (!layer.composesRotation && !composed)) {
            angles = layer.mixed(angles, value, time);
            continue;
        }
        const glm::dquat below = composed.value_or(eulerRotation(angles, order));
        const glm::dquat own = eulerRotation(value, order);
        composed = glm::slerp(below, layer.blend == Blend::add ? below * own : own, layer.weightAt(time));
    }
    return composed ? *composed : eulerRotation(angles, order);
}

} // namespace rigscope::fbx
