#include "engine/render/studio.h"

#include <glm/gtc/matrix_transform.hpp>

namespace rigscope {

namespace {

/// In linear colours. Each matrix has a column for the key, the fill and the rim light.
struct Lights {
    glm::mat3 directions; ///< Towards the lights, with the camera on the z axis.
    glm::mat3 colors;
    glm::vec3 below;
    glm::vec3 above;
};

Lights lightsOf(Lighting lighting) {
    const glm::vec3 fill(0.85F, 0.15F, 0.55F);
    const glm::vec3 rim(0.5F, 0.45F, -0.85F);
    switch (lighting) {
    case Lighting::studio: break;
    case Lighting::daylight:
        return {{{0.45F, 1.3F, 0.55F}, {-0.7F, 0.1F, 0.7F}, rim},
                {{1.35F, 1.28F, 1.12F}, {0.1F, 0.12F, 0.16F}, {0.12F, 0.14F, 0.18F}},
                {0.2F, 0.19F, 0.15F},
                {0.42F, 0.55F, 0.78F}};
    case Lighting::sunset:
        return {{{-0.9F, 0.5F, 0.45F}, fill, rim},
                {{1.5F, 0.85F, 0.42F}, {0.1F, 0.12F, 0.26F}, {0.4F, 0.42F, 0.9F}},
                {0.1F, 0.07F, 0.08F},
                {0.22F, 0.21F, 0.36F}};
    case Lighting::flat:
        return {{{-0.2F, 0.8F, 0.9F}, fill, rim},
                {glm::vec3(0.22F), glm::vec3(0.05F), glm::vec3(0)},
                glm::vec3(0.6F),
                glm::vec3(0.82F)};
    }
    return {{{-0.55F, 0.95F, 0.7F}, fill, rim},
            {{0.98F, 0.93F, 0.85F}, {0.2F, 0.23F, 0.28F}, {0.55F, 0.6F, 0.7F}},
            {0.13F, 0.125F, 0.125F},
            {0.42F, 0.45F, 0.52F}};
}

} // namespace

Studio::Studio(const Frame& frame, const Projection& projection, const DrawOptions& options)
    : view(projection), quality(options.quality), look(options.look),
      toLights(Camera{.yaw = view.camera().yaw, .pitch = 0}.axes() * lightsOf(look.lighting).directions) {
    for (int light = 0; light < 3; ++light) toLights[light] = glm::normalize(toLights[light]);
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
    const Lights lights = lightsOf(look.lighting);
    program.set("uToLights", toLights);
    program.set("uLightColors", lights.colors);
    program.set("uDomeBelow", lights.below);
    program.set("uDomeAbove", lights.above);
    program.set("uWorldToShadow",
                glm::scale(glm::translate(glm::mat4(1), glm::vec3(0.5F)), glm::vec3(0.5F)) * worldToShadowClip);
    program.set("uShadowTexel", glm::vec2(1.F / static_cast<float>(shadowMapSize()), shadowTexel));
    program.set("uShadowMap", unit::shadowMap);
}

} // namespace rigscope
