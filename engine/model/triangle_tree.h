#pragma once

#include "engine/model/bounds.h"

namespace rigscope {

using Triangle = std::array<glm::vec3, 3>;

/// Finds how far a point is from a surface, through a tree of boxes.
class TriangleTree {
public:
    explicit TriangleTree(std::vector<Triangle> triangles);

    /// Infinite if there are no triangles.
    [[nodiscard]] float distanceTo(const glm::vec3& point) const;

private:
    void split(std::size_t box, std::span<Triangle> triangles);
    void search(std::size_t box, std::span<const Triangle> triangles, const glm::vec3& point, float& nearest) const;

    std::vector<Triangle> triangles_;
    std::vector<Bounds> boxes_; ///< The halves of box i are 2i + 1 and 2i + 2.
};

} // namespace rigscope
