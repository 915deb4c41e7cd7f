#include "engine/io/gltf/samplers.h"

#include "engine/io/refusal.h"

namespace rigscope::gltf {
namespace {

Interpolation interpolationOf(const Json& sampler) {
    const std::string name = sampler.value("interpolation", "LINEAR");
    for (const Interpolation known : {Interpolation::linear, Interpolation::step, Interpolation::cubicSpline})
        if (name == nameOf(known)) return known;
    refuse("the interpolation '{}' is not one of glTF's", name);
}

} // namespace

const char* nameOf(Interpolation interpolation) {
    if (interpolation == Interpolation::cubicSpline) return "CUBICSPLINE";
    return interpolation == Interpolation::step ? "STEP" : "LINEAR";
}

int weightsPerKey(const Accessors& accessors, const Json& sampler) {
    const std::size_t valuesPerKey = interpolationOf(sampler) == Interpolation::cubicSpline ? 3 : 1;
    const std::size_t width = accessors.countOf(sampler.at("output")) /
                              std::max<std::size_t>(accessors.countOf(sampler.at("input")) * valuesPerKey, 1);
    if (width > limits::morphTargets)
        refuse("a clip keys more than the limit of {} morph targets", limits::morphTargets);
    return static_cast<int>(width);
}

Curve readCurve(Accessors& accessors, const Json& sampler, Property property) {
    const int outputWidth = property == Property::rotation ? 4 : 3;
    const bool weights = property == Property::weights;
    return {interpolationOf(sampler), weights ? weightsPerKey(accessors, sampler) : outputWidth,
            accessors.floats(sampler.at("input"), 1, "key times"),
            accessors.floats(sampler.at("output"), weights ? 1 : outputWidth, "key values")};
}

Json writeSampler(Document& document, const Curve& curve, Property property) {
    const std::string type = property == Property::weights ? "SCALAR" : fmt::format("VEC{}", curve.width);
    return {{"input", document.addFloats(curve.times, "SCALAR", true)},
            {"output", document.addFloats(curve.values, type)},
            {"interpolation", nameOf(curve.interpolation)}};
}

} // namespace rigscope::gltf
