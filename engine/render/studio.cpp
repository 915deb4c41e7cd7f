#include "engine/render/studio.h"

#include "engine/render/lights.h"

#include <glm/gtc/matrix_transform.hpp>

namespace rigscope {

namespace {

/// Its brightest channel is 1.
glm::vec3 hueOfLight(const glm::vec3& light) {
    return light / std::max({light.r, light.g, light.b, 1e-20F});
}

} // namespace

Studio::Studio(const Frame& frame, const Projection& projection, const DrawOptions& options)
    : view(projection), quality(options.quality), look(options.look), panorama(frame.environment),
      lightAxes(Camera{.yaw = look.rotation + (panorama ? 0 : view.camera().yaw), .pitch = 0}.axes()),
      toLights(lightAxes * lightsOf(look.lighting).directions) {
    if (panorama) toLights[0] = lightAxes * panorama->keyDirection();
    for (int light = 0; light < 3; ++light) toLights[light] = glm::normalize(toLights[light]);
    // A sphere in steps of size, moved by whole texels, keeps the shadow's edge from crawling as the model moves.
    const float wanted = frame.bounds.radius() > 0 ? frame.bounds.radius() * 1.02F : 1;
    const float radius = std::exp2(std::ceil(std::log2(wanted) * 4) / 4);
    shadowTexel = 2 * radius / static_cast<float>(shadowMapSize());
    const glm::mat4 toLight =
        glm::lookAt(glm::vec3(0), -toLights[0], toLights[0].y > 0.99F ? glm::vec3(0, 0, 1) : glm::vec3(0, 1, 0));
    const glm::vec3 center = glm::round(transformPoint(toLight, frame.bounds.center()) / shadowTexel) * shadowTexel;
    worldToShadowClip = glm::ortho(center.x - radius, center.x + radius, center.y - radius, center.y + radius,
                                   -center.z - radius, -center.z + radius) *
                        toLight;
}

std::string Studio::outputDefines() const {
    constexpr std::array toneMappings = {"", "#define AGX\n", "#define NO_TONE_MAPPING\n"};
    return std::string(toneMappings[static_cast<int>(look.toneMapping)]) +
           (drawsLinear ? "#define LINEAR_TARGET\n" : "");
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
    program.set("uExposure", std::exp2(look.exposure));
    // Toon colours are picked for the screen, so their lights keep only their hues, and sum to white at most.
    program.set("uToonLight", 0.9F * hueOfLight(panorama ? panorama->keyColor() : lights.colors[0] + lights.above));
    program.set("uToonAmbient", 0.1F * hueOfLight(panorama ? panorama->meanColor() : lights.above + lights.below));
    program.set("uCameraUp", camera.axes()[1]);
    program.set("uWorldToShadow",
                glm::scale(glm::translate(glm::mat4(1), glm::vec3(0.5F)), glm::vec3(0.5F)) * worldToShadowClip);
    program.set("uShadowTexel", glm::vec2(1.F / static_cast<float>(shadowMapSize()), shadowTexel));
    program.set("uShadowMap", unit::shadowMap);
}

} // namespace rigscope
