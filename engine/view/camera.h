#pragma once

#include "engine/model/bounds.h"

#include <optional>

namespace rigscope {

struct Ray {
    glm::vec3 origin{0};
    glm::vec3 direction{0, 0, -1};
};

/// Looks at a target from a distance. At yaw 0 and pitch 0 it faces a glTF character's front.
struct Camera {
    glm::vec3 target{0};
    float yaw = 28;   ///< Degrees.
    float pitch = 14; ///< Degrees above the horizon.
    float distance = 5;
    bool orthographic = false;

    bool operator==(const Camera&) const = default;

    /// Columns: right, up, and back towards the viewer.
    [[nodiscard]] glm::mat3 axes() const;
    [[nodiscard]] glm::vec3 eye() const { return target + axes()[2] * distance; }

    /// The height in metres that the view covers at the depth of `point`.
    [[nodiscard]] float viewHeightAt(const glm::vec3& point) const;

    void orbit(glm::vec2 degrees);
    void pan(glm::vec2 viewHeights);
    /// Multiplies the distance by `factor`, which must be above 0, while `anchor` keeps its place in the picture.
    void zoom(float factor, const glm::vec3& anchor);

    /// Moves in or out so that `bounds` fills the view, with a margin. The direction stays.
    void frame(const Bounds& bounds, float aspect);

    /// The same for a box that is filled to its corners: all of them stay in view.
    void frameWhole(const Bounds& bounds, float aspect);
    /// The same for a rectangle that faces the camera. `size` is in metres, and above 0.
    void frameFlat(const glm::vec3& center, glm::vec2 size, float aspect);
};

/// A camera's view of a picture of a given size. Pixels count from the top left.
class Projection {
public:
    /// Nothing in `visible` is clipped by distance.
    Projection(const Camera& camera, glm::vec2 size, const Bounds& visible);

    [[nodiscard]] const Camera& camera() const { return camera_; }
    [[nodiscard]] glm::vec2 size() const { return size_; }
    [[nodiscard]] const glm::mat4& worldToClip() const { return worldToClip_; }

    /// Empty for a point behind the camera.
    [[nodiscard]] std::optional<glm::vec2> toPixel(const glm::vec3& world) const;
    [[nodiscard]] Ray rayThrough(glm::vec2 pixel) const;

private:
    Camera camera_;
    glm::vec2 size_;
    glm::mat4 worldToClip_{1};
};

} // namespace rigscope
