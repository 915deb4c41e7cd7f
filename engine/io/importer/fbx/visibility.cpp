#include "engine/io/importer/fbx/visibility.h"

#include "engine/io/importer/fbx/animated_value.h"
#include "engine/io/importer/fbx/bake.h"

#include <algorithm>

namespace rigscope::fbx {

Curve bakeVisibility(std::span<const SceneNode> nodes, int node, const Take& take, bool inherits) {
    std::vector<AnimatedValue> switches;
    KeyTimes times;
    for (int at = node; at >= 0; at = nodes[at].parent) {
        const Object& model = *nodes[at].model;
        times.add(switches.emplace_back(take, model, "Visibility", 1).keyTimes());
        if (!inherits || model.properties.integer("Visibility Inheritance", 1) == 0) break;
    }
    // A curve that ramps hides the mesh only where it is 0, which may be for one frame.
    if (!times.onlySteps) {
        KeyTimes justAfter = times;
        for (double& time : justAfter.times) time += 0.5 / take.frameRate;
        times.add(justAfter);
    }
    times.onlySteps = true;
    return bakeVectors(take, times, [&](double time) {
        const auto isOn = [&](const AnimatedValue& value) { return std::abs(value.at(time).x) > 1e-6; };
        return glm::dvec3(std::ranges::all_of(switches, isOn) ? 1 : 0);
    });
}

} // namespace rigscope::fbx
