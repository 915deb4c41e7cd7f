#pragma once

#include <glm/glm.hpp>

#include <span>
#include <vector>

/// When feet are on the ground. Each sample is judged by the motion around it and never by the clip's lowest point, so
/// a subclip has the contacts of its whole clip, and the floor may be uneven. Time is linear in the paths' length.
namespace rigscope {

/// Where one point of a foot is in the model's space, at even steps of time. All numbers must be finite.
using FootPath = std::vector<glm::vec3>;

struct ContactSettings {
    double interval = 1.0 / 30; ///< Seconds from one sample to the next. Above 0.
    float height = 1.8F;        ///< Of the body, in the paths' unit: about twice the leg's length. Above 0.
    glm::vec3 up{0, 1, 0};      ///< Of unit length.
    /// Per second. Zero under root motion; see estimateGroundVelocity for a clip in place.
    glm::vec3 groundVelocity{0};
    float stillSpeed = 0.12F; ///< In heights per second. A foot that is slower against the ground stands still.
};

/// Samples of a path, both ends included.
struct SampleSpan {
    int first = 0;
    int last = 0;

    bool operator==(const SampleSpan&) const = default;
};

/// When the point stands still against the ground, at any height: what IK should hold. In order, and apart.
[[nodiscard]] std::vector<SampleSpan> findStillSpans(const FootPath& path, const ContactSettings& settings);

/// For each foot, when it is on the ground, be it still or sliding. A foot that pauses in the air is not.
/// The paths are equally long, and follow the same point of each foot, such as its ball.
[[nodiscard]] std::vector<std::vector<SampleSpan>> findContacts(std::span<const FootPath> feet,
                                                                const ContactSettings& settings);

/// How the ground must move, per second, for the supporting feet to stand still on it. Exactly zero if they already
/// do, as under root motion. `settings.groundVelocity` plays no part.
[[nodiscard]] glm::vec3 estimateGroundVelocity(std::span<const FootPath> feet, const ContactSettings& settings);

} // namespace rigscope
