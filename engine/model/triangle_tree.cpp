#include "engine/model/triangle_tree.h"

#include <algorithm>
#include <bit>

namespace rigscope {
namespace {

constexpr std::size_t trianglesInLeaf = 4;

float squaredLength(const glm::vec3& vector) {
    return glm::dot(vector, vector);
}

float squaredDistance(const Triangle& triangle, const glm::vec3& point) {
    const glm::vec3 normal = glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
    bool isOverFace = squaredLength(normal) > 0;
    float toEdges = INFINITY;
    for (int corner = 0; corner < 3; ++corner) {
        const glm::vec3 edge = triangle[(corner + 1) % 3] - triangle[corner];
        const glm::vec3 offset = point - triangle[corner];
        toEdges = std::min(toEdges, squaredLength(offset - nearestOnSegment({}, edge, offset)));
        isOverFace = isOverFace && glm::dot(glm::cross(edge, offset), normal) >= 0;
    }
    if (!isOverFace) return toEdges;
    const float height = glm::dot(point - triangle[0], glm::normalize(normal));
    return std::min(height * height, toEdges);
}

} // namespace

TriangleTree::TriangleTree(std::vector<Triangle> triangles)
    : triangles_(std::move(triangles)), boxes_(2 * std::bit_ceil(triangles_.size() / trianglesInLeaf + 1)) {
    split(0, triangles_);
}

void TriangleTree::split(std::size_t box, std::span<Triangle> triangles) {
    for (const Triangle& triangle : triangles)
        for (const glm::vec3& corner : triangle) boxes_[box].add(corner);
    if (triangles.size() <= trianglesInLeaf) return;
    const glm::vec3 size = boxes_[box].size();
    const int wider = size.x > size.y ? 0 : 1;
    const int axis = size[wider] > size.z ? wider : 2;
    const std::size_t half = triangles.size() / 2;
    std::ranges::nth_element(triangles, triangles.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [axis](const Triangle& one) { return one[0][axis] + one[1][axis] + one[2][axis]; });
    split(2 * box + 1, triangles.first(half));
    split(2 * box + 2, triangles.subspan(half));
}

void TriangleTree::search(std::size_t box, std::span<const Triangle> triangles, const glm::vec3& point,
                          float& nearest) const {
    if (triangles.size() <= trianglesInLeaf) {
        for (const Triangle& triangle : triangles) nearest = std::min(nearest, squaredDistance(triangle, point));
        return;
    }
    const std::array halves = {triangles.first(triangles.size() / 2), triangles.subspan(triangles.size() / 2)};
    const auto gapTo = [&](const Bounds& half) { return squaredLength(point - glm::clamp(point, half.min, half.max)); };
    const std::array gaps = {gapTo(boxes_[2 * box + 1]), gapTo(boxes_[2 * box + 2])};
    const std::size_t nearer = gaps[1] < gaps[0] ? 1 : 0;
    for (const std::size_t half : {nearer, 1 - nearer})
        if (gaps[half] < nearest) search(2 * box + 1 + half, halves[half], point, nearest);
}

float TriangleTree::distanceTo(const glm::vec3& point) const {
    float nearest = INFINITY;
    search(0, triangles_, point, nearest);
    return std::sqrt(nearest);
}

} // namespace rigscope
