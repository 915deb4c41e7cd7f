#pragma once

#include "engine/model/model.h"
#include "engine/rig/humanoid.h"

/// A character as one body that moves over the ground, for the edits that place it or take its root motion.
/// Clips must fit the model. Everything is in the model's space.
namespace rigscope::edits {

/// The one bone above all others, if it lies on the ground and moves no vertex.
[[nodiscard]] std::optional<int> groundRootOf(const Model& model);

/// The quarter turn about y, in degrees from +Z, that is nearest to the way it faces at rest. 0 if it does not stand.
[[nodiscard]] float frontYawOf(const Model& model, const Humanoid& humanoid);

struct Body {
    /// `model` must outlive it.
    explicit Body(const Model& character);

    /// The highest nodes that together carry all that the clip shows. Still roots and armatures are passed over.
    [[nodiscard]] std::vector<int> nodesIn(const Clip& clip) const;
    [[nodiscard]] glm::vec3 positionAt(const Clip& clip, double time) const;
    /// How far the hips have rotated about y from their rest pose at each time, in radians, with no jumps.
    [[nodiscard]] std::vector<float> headingsAt(const Clip& clip, std::span<const float> times) const;
    /// The change of heading since the start, without the twist of each stride. The times are in equal steps from 0.
    [[nodiscard]] std::vector<float> turningAt(const Clip& clip, std::span<const float> times) const;

    const Model& model;
    int hips = noNode;  ///< On a creature, its topmost bone above the ground. noNode if it has no bones.
    float frontYaw = 0; ///< That of frontYawOf, in radians.
    std::optional<std::pair<int, int>> thighs; ///< A humanoid's left and right.
};

/// The clip with each of `nodes` moved by the rigid transform `by` at each time. With one transform for all times, the
/// keys stay where they can.
[[nodiscard]] Result<Clip> moveNodes(const Skeleton& skeleton, const Clip& clip, std::span<const int> nodes,
                                     std::span<const float> times, std::span<const Transform> by);

/// A rotation about the vertical through `centre`, in radians.
[[nodiscard]] Transform rotationAbout(const glm::vec3& centre, float angle);

[[nodiscard]] bool hasStillParents(const Skeleton& skeleton, const Clip& clip, int node);

/// A moving average over `reach` steps to each side, which must be fewer than there are points. The ends stay.
[[nodiscard]] std::vector<glm::vec3> averaged(const std::vector<glm::vec3>& points, std::ptrdiff_t reach);

} // namespace rigscope::edits
