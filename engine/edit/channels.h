#pragma once

#include "engine/anim/clip.h"
#include "engine/inspect/key_coverage.h"

#include <functional>

/// What edits do to curves and lists of channels.
namespace rigscope::edits {

/// A linear curve with the channel's values at those times. Each quaternion has the sign nearer to the one before.
[[nodiscard]] Curve sampledAt(const Channel& channel, std::span<const float> times);
/// From 0 to the duration in equal steps, about `rate` a second. At least two.
[[nodiscard]] std::vector<float> evenTimes(double duration, double rate);
/// The same at the clip's own frame rate, or a multiple of it if that is low.
[[nodiscard]] std::vector<float> frameTimes(const Clip& clip);

/// The clip with the curves that `change` gives. Where it gives none, the old one stays.
[[nodiscard]] Result<Clip> withCurves(const Skeleton& skeleton, const Clip& clip,
                                      const std::function<std::optional<Curve>(const Channel&)>& change);
/// In place of those for the same track, or added.
void setChannel(std::vector<Channel>& channels, Channel channel);

void storeRotation(std::span<float> xyzw, const glm::quat& rotation);

/// A change of a node's local transform that is linear in each of its parts, and so exact for every kind of curve.
struct LinearChange {
    glm::mat3 translation{1};
    glm::vec3 offset{0};       ///< Added after that.
    glm::mat3 rotationAxes{1}; ///< Orthogonal. The rotation's axis goes through it, and then these two multiply it.
    glm::quat before{1, 0, 0, 0};
    glm::quat after{1, 0, 0, 0};
    glm::mat3 scale{1};

    /// A rigid transform from the left.
    [[nodiscard]] static LinearChange moving(const Transform& by);

    [[nodiscard]] Transform operator()(const Transform& transform) const;
    /// The curve is shared if that part does not change.
    [[nodiscard]] Channel operator()(Channel channel) const;

private:
    [[nodiscard]] glm::quat rotated(const glm::quat& rotation) const;
};

} // namespace rigscope::edits
