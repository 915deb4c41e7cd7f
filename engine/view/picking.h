#pragma once

#include "engine/model/character_rig.h"
#include "engine/view/frame.h"

#include <optional>

namespace rigscope {

/// The bone whose joint or spike is drawn within a few pixels of `pixel`.
[[nodiscard]] std::optional<int> pickBone(const CharacterRig& character, const Figure& figure, const Projection& view,
                                          glm::vec2 pixel);

struct SurfaceHit {
    float distance = 0;
    int node = noNode;    ///< The joint with the most weight there, or the node of a rigid mesh.
    VertexId vertex = {}; ///< The nearest corner of the triangle there.
};

/// The nearest point at which the ray meets the figure's visible meshes.
[[nodiscard]] std::optional<SurfaceHit> pickSurface(const Figure& figure, const Ray& ray);

/// The attachment whose prop the ray meets before anything else.
[[nodiscard]] std::optional<int> pickAttachment(const Frame& frame, const Ray& ray);

[[nodiscard]] float distanceToSegment(glm::vec2 point, glm::vec2 from, glm::vec2 to);

/// Where a vertex of the figure's model is in the world.
[[nodiscard]] glm::vec3 positionOfVertex(const Figure& figure, const VertexId& id);

} // namespace rigscope
