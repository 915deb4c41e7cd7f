#include "engine/view/frame.h"

#include "engine/core/limits.h"
#include "engine/model/skinning.h"
#include "engine/view/colors.h"

#include <algorithm>

namespace rigscope {

void Overlay::addAxes(const glm::mat4& transform, float length) {
    for (int axis = 0; axis < 3; ++axis)
        if (const glm::vec3 direction = transform[axis]; glm::length(direction) > 0)
            lines.push_back(
                {originOf(transform), originOf(transform) + glm::normalize(direction) * length, colors::axes[axis], 2});
}

Bounds Frame::visibleBounds() const {
    Bounds all = bounds;
    all.add(ground.center - glm::vec3(ground.radius, 0, ground.radius));
    all.add(ground.center + glm::vec3(ground.radius, 0, ground.radius));
    return all;
}

Bounds tightBounds(const Frame& frame) {
    // Visiting that many vertices would stall the window.
    if (std::ranges::any_of(frame.figures, [](const Figure& figure) {
            return totalsOf(*figure.model).triangles > limits::triangles / 10;
        }))
        return frame.bounds;
    Bounds bounds;
    std::vector<glm::vec3> positions;
    for (const Figure& figure : frame.figures)
        forEachPrimitive(*figure.model, [&](const MeshInstance& instance, const Primitive& primitive, PrimitiveId id) {
            if (!figure.shows(id.instance) || isSwitchedOff(instance, figure.pose)) return;
            deformPositions(*figure.model, instance, primitive, figure.pose, positions);
            for (const glm::vec3& position : positions) bounds.add(transformPoint(figure.world, position));
        });
    if (!bounds.empty() || frame.bounds.empty()) return bounds.empty() ? frame.bounds : bounds;
    // Bones are drawn around their joints, and reach into the corners that a camera's framing takes for empty.
    const float room = frame.bounds.radius() * 0.08F;
    return {frame.bounds.min - room, frame.bounds.max + room};
}

} // namespace rigscope
