#include "resources/sample/shapes.h"

#include "engine/anim/transform.h"

#include <glm/gtc/constants.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace rigscope::sample {
namespace {

constexpr std::uint32_t segments = 16;

/// Each row is (y, radiusX, radiusZ, shiftZ).
Primitive surfaceThrough(const std::vector<glm::vec4>& rows) {
    Primitive shape;
    for (const glm::vec4& row : rows)
        for (std::uint32_t i = 0; i < segments; ++i) {
            const float angle = glm::two_pi<float>() * static_cast<float>(i) / segments;
            shape.positions.emplace_back(row.y * std::sin(angle), row.x, row.z * std::cos(angle) + row.w);
        }
    const auto bottom = static_cast<std::uint32_t>(shape.positions.size());
    const std::uint32_t lastRow = bottom - segments;
    for (const glm::vec4& row : {rows.front(), rows.back()}) shape.positions.emplace_back(0, row.x, row.w);
    for (std::uint32_t i = 0; i < segments; ++i) {
        const std::uint32_t next = (i + 1) % segments;
        shape.indices.insert(shape.indices.end(), {bottom, next, i, bottom + 1, lastRow + i, lastRow + next});
        for (std::uint32_t row = 0; row < lastRow; row += segments)
            shape.indices.insert(shape.indices.end(), {row + i, row + next, row + segments + next, row + i,
                                                       row + segments + next, row + segments + i});
    }

    shape.normals.assign(shape.positions.size(), glm::vec3(0));
    for (std::size_t first = 0; first < shape.indices.size(); first += 3) {
        const auto corners = std::span(shape.indices).subspan(first, 3);
        const glm::vec3& origin = shape.positions[corners[0]];
        for (const std::uint32_t corner : corners)
            shape.normals[corner] +=
                glm::cross(shape.positions[corners[1]] - origin, shape.positions[corners[2]] - origin);
    }
    for (glm::vec3& normal : shape.normals) normal = glm::normalize(normal);
    return shape;
}

} // namespace

Primitive loft(const std::vector<Ring>& rings) {
    std::vector<glm::vec4> rows;
    rows.reserve(rings.size());
    for (const Ring& ring : rings) rows.emplace_back(ring.y, ring.radiusX, ring.radiusZ, ring.shiftZ);
    // One round of cutting corners makes the outline smooth.
    std::vector<glm::vec4> rounded = {rows.front()};
    for (std::size_t i = 1; i < rows.size(); ++i)
        for (const float fraction : {0.25F, 0.75F}) rounded.push_back(glm::mix(rows[i - 1], rows[i], fraction));
    rounded.push_back(rows.back());
    return surfaceThrough(rounded);
}

Primitive ellipsoid(const glm::vec3& center, const glm::vec3& radii) {
    constexpr int rowCount = 9;
    std::vector<glm::vec4> rows;
    for (int i = 0; i < rowCount; ++i) {
        const float angle = glm::pi<float>() * (static_cast<float>(i) + 0.5F) / rowCount;
        rows.emplace_back(-std::cos(angle), std::sin(angle), std::sin(angle), 0);
    }
    return transformed(surfaceThrough(rows), toMatrix({.translation = center, .scale = radii}));
}

Primitive transformed(Primitive shape, const glm::mat4& matrix) {
    const glm::mat3 normalMatrix = glm::transpose(glm::inverse(glm::mat3(matrix)));
    for (glm::vec3& position : shape.positions) position = transformPoint(matrix, position);
    for (glm::vec3& normal : shape.normals) normal = glm::normalize(normalMatrix * normal);
    if (glm::determinant(matrix) < 0) std::ranges::reverse(shape.indices);
    return shape;
}

void append(Primitive& whole, const Primitive& part) {
    for (const std::uint32_t index : part.indices) whole.indices.push_back(index + whole.positions.size());
    whole.positions.insert(whole.positions.end(), part.positions.begin(), part.positions.end());
    whole.normals.insert(whole.normals.end(), part.normals.begin(), part.normals.end());
    whole.influences.insert(whole.influences.end(), part.influences.begin(), part.influences.end());
    whole.influencesPerVertex = part.influencesPerVertex;
}

} // namespace rigscope::sample
