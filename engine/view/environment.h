#pragma once

#include "engine/model/material.h"

#include <functional>

namespace rigscope {

/// Linear light by direction, on six square faces in OpenGL's order and layout.
struct CubeMap {
    int side = 0;
    std::vector<glm::vec3> texels = {};

    /// Through a point of a face, given in texels. Of unit length.
    [[nodiscard]] glm::vec3 directionAt(int face, glm::vec2 place) const;
};

/// The light that surrounds a scene, prefiltered for reflections. Immutable.
class Environment {
public:
    static constexpr int levelCount = 6;

    /// `radiance` gives the light from a unit direction, on any thread. `side` is a power of two, from 128 up.
    Environment(const std::function<glm::vec3(const glm::vec3& direction)>& radiance, int side);

    /// From an equirectangular image with at least one pixel: its top row is up, and its middle is at +x.
    explicit Environment(const HdrImage& panorama);

    /// Level i is what a GGX surface of roughness (i / 5)² reflects. The last is also what a white matte one does.
    [[nodiscard]] const std::vector<CubeMap>& levels() const { return levels_; }

    /// Towards where most of the light from above comes from; at least 20 degrees over the horizon.
    [[nodiscard]] const glm::vec3& keyDirection() const { return keyDirection_; }
    /// What a white matte surface reflects when it faces that way, and on average.
    [[nodiscard]] const glm::vec3& keyColor() const { return keyColor_; }
    [[nodiscard]] const glm::vec3& meanColor() const { return meanColor_; }

private:
    std::vector<CubeMap> levels_;
    glm::vec3 keyDirection_{0, 1, 0};
    glm::vec3 keyColor_{0};
    glm::vec3 meanColor_{0};
};

} // namespace rigscope
