#pragma once

#include "engine/render/look.h"
#include "engine/view/environment.h"

#include <memory>

namespace rigscope {

/// In linear colours. Each matrix has a column for the key, the fill and the rim light.
struct Lights {
    glm::mat3 directions; ///< Towards the lights, with the camera on the z axis.
    glm::mat3 colors;     ///< What a white matte surface that faces the light reflects of it.
    glm::vec3 below;
    glm::vec3 above;
    float keyRadius = 0.32F; ///< Half the key light's width, in radians.
};

[[nodiscard]] Lights lightsOf(Lighting lighting);

/// The same lights as a mirror shows them: soft boxes or a sun, over a floor. It is made when it is first asked for.
[[nodiscard]] std::shared_ptr<const Environment> environmentOf(Lighting lighting);

} // namespace rigscope
