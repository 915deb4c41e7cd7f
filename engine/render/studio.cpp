#include "engine/render/studio.h"

#include <glm/gtc/matrix_transform.hpp>

namespace rigscope {

Studio::Studio(const Frame& frame, const Projection& projection, Quality drawQuality)
    : view(projection), quality(drawQuality),
      toLights(Camera{.yaw = view.camera().yaw, .pitch = 0}.axes() *
               glm::mat3(glm::normalize(glm::vec3(-0.55F, 0.95F, 0.7F)), glm::normalize(glm::vec3(0.85F, 0.15F, 0.55F)),
                         glm::normalize(glm::vec3(0.5F, 0.45F, -0.85F)))) {
    // A sphere in steps of size, moved by whole texels, keeps the shadow's edge from crawling as the model moves.
    const float wanted = frame.bounds.radius() > 0 ? frame.bounds.radius() * 1.02F : 1;
    const float radius = std::exp2(std::ceil(std::log2(wanted) * 4) / 4);
    shadowTexel = 2 * radius / static_cast<float>(shadowMapSize());
    const glm::mat4 toLight = glm::lookAt(glm::vec3(0), -toLights[0], glm::vec3(0, 1, 0));
    const glm::vec3 center = glm::round(transformPoint(toLight, frame.bounds.center()) / shadowTexel) * shadowTexel;
    worldToShadowClip = glm::ortho(center.x - radius, center.x + radius, center.y - radius, center.y + radius,
                                   -center.z - radius, -center.z + radius) *
                        toLight;
}

void Studio::apply(Program& program) const {
    const Camera& camera = view.camera();
    program.set("uWorldToClip", view.worldToClip());
    program.set("uEye", camera.orthographic ? glm::vec4(camera.axes()[2], 0) : glm::vec4(camera.eye(), 1));
    program.set("uToLights", toLights);
    program.set("uWorldToShadow",
                glm::scale(glm::translate(glm::mat4(1), glm::vec3(0.5F)), glm::vec3(0.5F)) * worldToShadowClip);
    program.set("uShadowTexel", glm::vec2(1.F / static_cast<float>(shadowMapSize()), shadowTexel));
    program.set("uShadowMap", unit::shadowMap);
}

} // namespace rigscope
