#include "engine/render/lights.h"

#include <glm/gtc/constants.hpp>

#include <mutex>

namespace rigscope {
namespace {

/// A panel with soft edges, which gives a matte surface as much light as a point light of colour 1.
class SoftBox {
public:
    SoftBox(const glm::vec3& direction, glm::vec2 halfSize) : halfSize_(halfSize) {
        const glm::vec3 towards = glm::normalize(direction);
        const glm::vec3 right = glm::normalize(glm::cross({0, 1, 0}, towards));
        axes_ = {right, glm::cross(towards, right), towards};
    }

    [[nodiscard]] float radiance(const glm::vec3& direction) const {
        const glm::vec3 local = direction * axes_;
        if (local.z < 0.7F) return 0;
        const glm::vec2 inside = 1.F - glm::smoothstep(0.8F, 1.2F, glm::abs(glm::vec2(local)) / halfSize_);
        return inside.x * inside.y * glm::pi<float>() / (4 * halfSize_.x * halfSize_.y);
    }

private:
    glm::mat3 axes_{1};
    glm::vec2 halfSize_;
};

Environment generateEnvironment(const Lights& lights) {
    const std::array boxes = {SoftBox(lights.directions[0], glm::vec2(lights.keyRadius)),
                              SoftBox(lights.directions[1], {0.2F, 0.36F}),
                              SoftBox(lights.directions[2], {0.14F, 0.4F})};
    const auto radiance = [&](const glm::vec3& direction) {
        // A bright horizon over a dark one is what makes chrome read as chrome. Each half keeps about its mean.
        const float nearHorizon = std::pow(1 - std::abs(direction.y), 3.F);
        const glm::vec3 dome =
            glm::mix(lights.below * (1.12F - 0.8F * nearHorizon), lights.above * (0.85F + nearHorizon),
                     glm::smoothstep(-0.03F, 0.03F, direction.y));
        return dome + lights.colors * glm::vec3(boxes[0].radiance(direction), boxes[1].radiance(direction),
                                                boxes[2].radiance(direction));
    };
    return {radiance, 128};
}

} // namespace

Lights lightsOf(Lighting lighting) {
    constexpr float sun = 0.07F;
    const glm::vec3 fill(0.85F, 0.15F, 0.55F);
    const glm::vec3 rim(0.5F, 0.45F, -0.85F);
    switch (lighting) {
    case Lighting::studio: break;
    case Lighting::daylight:
        return {{{0.45F, 1.3F, 0.55F}, {-0.7F, 0.1F, 0.7F}, rim},
                {{1.35F, 1.28F, 1.12F}, {0.1F, 0.12F, 0.16F}, {0.12F, 0.14F, 0.18F}},
                {0.2F, 0.19F, 0.15F},
                {0.42F, 0.55F, 0.78F},
                sun};
    case Lighting::sunset:
        return {{{-0.9F, 0.5F, 0.45F}, fill, rim},
                {{1.5F, 0.85F, 0.42F}, {0.1F, 0.12F, 0.26F}, {0.4F, 0.42F, 0.9F}},
                {0.1F, 0.07F, 0.08F},
                {0.22F, 0.21F, 0.36F},
                sun};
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

std::shared_ptr<const Environment> environmentOf(Lighting lighting) {
    static std::mutex mutex;
    static std::array<std::shared_ptr<const Environment>, lightingNames.size()> made;
    const std::scoped_lock lock(mutex);
    std::shared_ptr<const Environment>& environment = made[static_cast<int>(lighting)];
    if (!environment) environment = std::make_shared<const Environment>(generateEnvironment(lightsOf(lighting)));
    return environment;
}

} // namespace rigscope
