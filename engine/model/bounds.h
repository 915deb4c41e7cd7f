#pragma once

#include "engine/anim/pose.h"
#include "engine/model/model.h"

#include <array>
#include <limits>

namespace rigscope {

/// An axis-aligned box. It starts empty.
struct Bounds {
    glm::vec3 min{std::numeric_limits<float>::max()};
    glm::vec3 max{std::numeric_limits<float>::lowest()};

    void add(const glm::vec3& point) {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }

    void add(const Bounds& other, const glm::mat4& transform = glm::mat4(1));

    [[nodiscard]] bool empty() const { return min.x > max.x; }
    [[nodiscard]] glm::vec3 center() const { return empty() ? glm::vec3(0) : (min + max) / 2.F; }
    [[nodiscard]] glm::vec3 size() const { return empty() ? glm::vec3(0) : max - min; }
    [[nodiscard]] float radius() const { return glm::length(size()) / 2; }
    [[nodiscard]] std::array<glm::vec3, 8> corners() const;
};

/// The exact box around the posed vertices, or around the nodes of a model with no mesh. Over limits::triangles
/// it is that of QuickBounds.
[[nodiscard]] Bounds poseBounds(const Model& model, const Pose& pose);

/// A box for each joint and rigid mesh, from which any pose's bounds follow without touching a vertex.
class QuickBounds {
public:
    QuickBounds() = default;
    explicit QuickBounds(const Model& model);

    /// Holds every vertex while morph weights stay within 0 to 1, with some room to spare.
    [[nodiscard]] Bounds of(const Pose& pose) const;
    /// For each node of the model's skeleton, the box in its own space around the vertices that it moves.
    [[nodiscard]] std::vector<Bounds> aroundNodes(const Skeleton& skeleton) const;

private:
    std::vector<Bounds> byPaletteEntry_;
    std::vector<Bounds> byNode_;
};

} // namespace rigscope
