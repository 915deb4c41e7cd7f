#include "engine/view/picking.h"

#include "engine/core/limits.h"
#include "engine/model/skinning.h"

#include <algorithm>
#include <cassert>

namespace rigscope {
namespace {

struct TriangleHit {
    float distance;
    glm::vec3 shares; ///< Barycentric.
};

/// glm's own test has a fixed epsilon, which misses every triangle of a small model.
std::optional<TriangleHit> intersect(const Ray& ray, const glm::vec3& a, const glm::vec3& b, const glm::vec3& c) {
    const glm::mat3 basis(b - a, c - a, -ray.direction);
    if (glm::determinant(basis) == 0) return {};
    const glm::vec3 solved = glm::inverse(basis) * (ray.origin - a);
    if (solved.x >= 0 && solved.y >= 0 && solved.x + solved.y <= 1 && solved.z > 0)
        return TriangleHit{solved.z, {1 - solved.x - solved.y, solved.x, solved.y}};
    return {};
}

/// For each vertex, on which side it lies of two planes that cross in the ray: a bit for each side that it is on. A
/// triangle whose corners share a bit is missed, which rules out all but a few at little cost.
void findSides(const Ray& ray, std::span<const glm::vec3> positions, std::vector<std::uint8_t>& sides) {
    const glm::vec3 across =
        glm::cross(ray.direction, std::abs(ray.direction.y) < 0.7F ? glm::vec3(0, 1, 0) : glm::vec3(1, 0, 0));
    const glm::vec3 up = glm::cross(ray.direction, across);
    sides.resize(positions.size());
    std::ranges::transform(positions, sides.begin(), [&](const glm::vec3& position) {
        const float x = glm::dot(position - ray.origin, across);
        const float y = glm::dot(position - ray.origin, up);
        return static_cast<std::uint8_t>((x < 0 ? 1 : 0) | (x > 0 ? 2 : 0) | (y < 0 ? 4 : 0) | (y > 0 ? 8 : 0));
    });
}

int strongestJoint(const Skin& skin, const Primitive& primitive, std::span<const std::uint32_t> corners,
                   const glm::vec3& shares) {
    std::map<std::uint32_t, float> weights = {{0, 0.F}};
    for (int corner = 0; corner < 3; ++corner)
        for (const auto& [joint, weight] : primitive.influencesOf(corners[corner]))
            if (weight != 0) weights[joint] += weight * shares[corner];
    return skin.joints[std::ranges::max_element(weights, {}, [](const auto& entry) { return entry.second; })->first];
}

} // namespace

float distanceToSegment(glm::vec2 point, glm::vec2 from, glm::vec2 to) {
    const glm::vec2 along = to - from;
    const float fraction = along == glm::vec2(0) ? 0 : glm::dot(point - from, along) / glm::dot(along, along);
    return glm::distance(point, from + along * std::clamp(fraction, 0.F, 1.F));
}

std::optional<int> pickBone(const CharacterRig& character, const Figure& figure, const Projection& view,
                            glm::vec2 pixel) {
    assert(std::ssize(figure.pose.model) == character.skeleton().size());
    constexpr float jointReach = 9;
    constexpr float spikeReach = 6;
    const auto pixelOf = [&](int node) { return view.toPixel(originOf(figure.world * figure.pose.model[node])); };
    std::optional<int> best;
    float bestScore = jointReach + spikeReach;
    const auto consider = [&](int node, float score) {
        if (score >= bestScore) return;
        best = node;
        bestScore = score;
    };
    for (int node = 0; node < character.skeleton().size(); ++node) {
        const std::optional<glm::vec2> joint = character.isBone[node] ? pixelOf(node) : std::nullopt;
        if (!joint) continue;
        if (const float distance = glm::distance(*joint, pixel); distance < jointReach) consider(node, distance);
        const int parent = character.boneParent(node);
        if (const std::optional<glm::vec2> base =
                parent == noNode || character.isGroundRoot(parent) ? std::nullopt : pixelOf(parent))
            consider(parent, jointReach + distanceToSegment(pixel, *base, *joint));
    }
    return best;
}

std::optional<int> pickAttachment(const Frame& frame, const Ray& ray) {
    std::optional<int> attachment;
    float nearest = std::numeric_limits<float>::max();
    for (const Figure& figure : frame.figures)
        if (const std::optional<SurfaceHit> hit = figure.ghost ? std::nullopt : pickSurface(figure, ray);
            hit && hit->distance < nearest) {
            nearest = hit->distance;
            attachment = figure.attachment;
        }
    return attachment;
}

std::optional<SurfaceHit> pickSurface(const Figure& figure, const Ray& ray) {
    const Model& model = *figure.model;
    if (totalsOf(model).triangles > limits::triangles) return {};
    std::optional<SurfaceHit> nearest;
    std::vector<glm::vec3> positions;
    std::vector<std::uint8_t> sides;
    forEachPrimitive(model, [&](const MeshInstance& instance, const Primitive& primitive, PrimitiveId id) {
        if (!figure.shows(id.instance) || primitive.topology != Topology::triangles) return;
        deformPositions(model, instance, primitive, figure.pose, positions);
        for (glm::vec3& position : positions) position = transformPoint(figure.world, position);
        findSides(ray, positions, sides);
        for (std::size_t first = 0; first + 2 < primitive.indices.size(); first += 3) {
            const auto corners = std::span(primitive.indices).subspan(first, 3);
            if ((sides[corners[0]] & sides[corners[1]] & sides[corners[2]]) != 0) continue;
            const std::optional<TriangleHit> hit =
                intersect(ray, positions[corners[0]], positions[corners[1]], positions[corners[2]]);
            if (!hit || (nearest && nearest->distance <= hit->distance)) continue;
            nearest = {hit->distance, instance.skins(primitive) ? strongestJoint(model.skeleton.skins()[instance.skin],
                                                                                 primitive, corners, hit->shares)
                                                                : instance.node};
            const int nearer = hit->shares[0] >= hit->shares[1] ? 0 : 1;
            nearest->vertex = {id.instance, id.primitive, corners[hit->shares[nearer] >= hit->shares[2] ? nearer : 2]};
        }
    });
    return nearest;
}

glm::vec3 positionOfVertex(const Figure& figure, const VertexId& id) {
    const Model& model = *figure.model;
    return transformPoint(figure.world, deformVertex(model, model.instances[id.instance], primitiveOf(model, id),
                                                     figure.pose, id.vertex));
}

} // namespace rigscope
