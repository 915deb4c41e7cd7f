#include "engine/model/hierarchy.h"
#include "engine/model/skinning.h"
#include "engine/rig/retarget/body.h"

#include <cmath>
#include <limits>

namespace rigscope::retargeting {
namespace {

constexpr std::size_t mostSkinPoints = 20'000;

/// A part reaches from its joint to that of each part that hangs from it. The head and the hands own what is beyond.
std::pair<int, float> nearestPart(const Body& body, const glm::vec3& point) {
    std::pair nearest(noNode, std::numeric_limits<float>::max());
    const auto consider = [&](int part, float distance) {
        if (distance < nearest.second) nearest = {part, distance};
    };
    for (const int part : body.anatomy.order) {
        if (!body.anatomy.isPart[part]) continue;
        // At a joint, the bone that starts there wins over the one that ends there.
        consider(part, 0.99F * glm::distance(point, body.at(part)));
        if (const int above = body.anatomy.partOf(body.anatomy.anchors[part]); above != noNode)
            consider(above,
                     glm::distance(point, nearestOnSegment(body.at(above),
                                                           glm::mix(body.at(above), body.at(part), 0.98F), point)));
    }
    return nearest;
}

} // namespace

std::vector<bool> weightedNodes(const Model& model) {
    std::vector<bool> isWeighted(model.skeleton.size());
    forEachPrimitive(model, [&](const MeshInstance& instance, const Primitive& primitive, PrimitiveId) {
        if (!instance.skins(primitive)) return;
        const std::vector<int>& joints = model.skeleton.skins()[instance.skin].joints;
        for (const Influence& influence : primitive.influences)
            if (influence.weight > 0.1F) isWeighted[joints[influence.joint]] = true;
    });
    return isWeighted;
}

void adoptStrays(const std::vector<bool>& isWeighted, Body& body) {
    const Skeleton& skeleton = body.skeleton();
    Anatomy& anatomy = body.anatomy;
    const std::vector<bool> holdsPart = withAncestors(skeleton, anatomy.isPart);

    const float reach = 0.35F * roughLegLength(anatomy, body.base.figure);
    const float floor = lowestFoot(anatomy, body.base.figure, upward);
    for (int node = 0; node < skeleton.size(); ++node) {
        // A bone on the floor between the feet is a root, or an exporter's home for vertices with no weight.
        if (!isWeighted[node] || holdsPart[node] || body.at(node).y <= floor || anatomy.partOf(node) != noNode)
            continue;
        if (const auto [part, distance] = nearestPart(body, body.at(node)); distance < reach)
            anatomy.anchors[node] = part;
    }
    anatomy.sortByAnchors();
}

std::vector<SkinPoint> sampleSkin(const Body& body) {
    const Model& model = *body.model;
    const Pose pose = poseOf(model.skeleton, rotated(body.base.figure, body.stageAxes));
    const glm::quat toBody = glm::conjugate(body.stageAxes);
    const std::size_t step = totalsOf(model).vertices / mostSkinPoints + 1;
    std::vector<SkinPoint> points;
    std::vector<glm::vec3> positions;
    forEachPrimitive(model, [&](const MeshInstance& instance, const Primitive& primitive, PrimitiveId) {
        deformPositions(model, instance, primitive, pose, positions);
        for (std::size_t vertex = 0; vertex < positions.size(); vertex += step)
            if (const int part = body.anatomy.partOf(moverOf(model, instance, primitive, vertex));
                part != noNode && std::isfinite(glm::length(positions[vertex])))
                points.push_back({toBody * positions[vertex], part});
    });
    return points;
}

} // namespace rigscope::retargeting
