#include "engine/view/environment.h"

#include "engine/core/parallel.h"

#include <glm/gtc/constants.hpp>

#include <algorithm>

namespace rigscope {
namespace {

/// Keeps sums of light finite.
constexpr float brightestLight = 1e12F;

CubeMap cubeOf(int side, const std::function<glm::vec3(const glm::vec3&)>& radiance) {
    CubeMap cube{side, std::vector<glm::vec3>(std::size_t{6} * side * side)};
    parallelFor(std::size_t{6} * side, [&](std::size_t row) {
        for (int x = 0; x < side; ++x)
            cube.texels[row * side + x] =
                radiance(cube.directionAt(static_cast<int>(row / side), glm::vec2(x, row % side) + 0.5F));
    });
    return cube;
}

/// A cube's texels merged four by four, so that a blur can take distant light in large pieces.
class LightTree {
public:
    struct Patch {
        glm::vec3 direction{0}; ///< Of the middle of its light, which keeps a small sun in its place.
        float solidAngle = 0;
        glm::vec3 power{0}; ///< Radiance times solid angle.
    };

    explicit LightTree(const CubeMap& cube) : finestSide_(cube.side) {
        std::vector<Patch>& finest = levels_.emplace_back();
        for (int index = 0; const glm::vec3& radiance : cube.texels) {
            const int row = index / cube.side;
            const glm::vec3 direction =
                cube.directionAt(row / cube.side, glm::vec2(index++ % cube.side, row % cube.side) + 0.5F);
            const float cosine = std::max({std::abs(direction.x), std::abs(direction.y), std::abs(direction.z)});
            const float solidAngle = 4 * cosine * cosine * cosine / static_cast<float>(cube.side * cube.side);
            finest.push_back({direction, solidAngle, radiance * solidAngle});
        }
        for (int side = cube.side / 2; side >= 2; side /= 2) levels_.push_back(merged(levels_.back(), side));
    }

    [[nodiscard]] CubeMap averaged(int level) const {
        CubeMap cube{finestSide_ >> level};
        for (const Patch& patch : levels_[level]) cube.texels.push_back(patch.power / patch.solidAngle);
        return cube;
    }

    /// What a GGX lobe around `axis` gathers, with the viewer on the axis. It looks at no level under `finest`.
    [[nodiscard]] glm::vec3 gather(const glm::vec3& axis, float roughness, int finest) const {
        const float alpha = roughness * roughness;
        glm::vec4 sum(0);
        const auto top = static_cast<int>(levels_.size()) - 1;
        for (int index = 0; index < std::ssize(levels_[top]); ++index)
            add({axis, alpha * alpha, finest}, top, index, sum);
        return sum / sum.w;
    }

    [[nodiscard]] std::span<const Patch> patches(int level) const { return levels_[level]; }

private:
    struct Lobe {
        glm::vec3 axis;
        float alphaSquared;
        int finest;
    };

    static std::array<int, 4> quartersOf(int index, int side) {
        const int first = index / side * 4 * side + index % side * 2;
        return {first, first + 1, first + 2 * side, first + 2 * side + 1};
    }

    static std::vector<Patch> merged(const std::vector<Patch>& finer, int side) {
        std::vector<Patch> patches(finer.size() / 4);
        for (int index = 0; Patch & patch : patches) {
            glm::dvec3 middle(0);
            for (const int quarter : quartersOf(index++, side)) {
                const Patch& part = finer[quarter];
                middle += glm::dvec3(part.direction) * (1e-30 + part.power.r + part.power.g + part.power.b);
                patch.solidAngle += part.solidAngle;
                patch.power += part.power;
            }
            patch.direction = glm::normalize(middle);
        }
        return patches;
    }

    void add(const Lobe& lobe, int level, int index, glm::vec4& sum) const {
        // How much of the squared angle over which the lobe changes a patch may cover.
        constexpr float coarseness = 0.12F;
        const Patch& patch = levels_[level][index];
        const float cosine = glm::dot(patch.direction, lobe.axis);
        if (cosine < 0 && cosine * cosine > 2 * patch.solidAngle) return;
        const float spread = (1 + cosine) / 2 * (lobe.alphaSquared - 1) + 1;
        if (level > lobe.finest && patch.solidAngle > coarseness * std::min(4 * spread, 1.F)) {
            for (const int quarter : quartersOf(index, finestSide_ >> level)) add(lobe, level - 1, quarter, sum);
            return;
        }
        sum += glm::vec4(patch.power, patch.solidAngle) * (std::max(cosine, 0.F) / (spread * spread));
    }

    int finestSide_;
    std::vector<std::vector<Patch>> levels_;
};

glm::vec3 panoramaAt(const HdrImage& image, const glm::vec3& direction) {
    const glm::vec2 share(std::atan2(direction.z, direction.x) / glm::two_pi<float>() + 0.5F,
                          std::acos(std::clamp(direction.y, -1.F, 1.F)) / glm::pi<float>());
    const glm::vec2 place = share * glm::vec2(image.width, image.height) - 0.5F;
    const glm::ivec2 corner = glm::floor(place);
    const auto texel = [&](int right, int down) {
        const std::size_t row = std::clamp(corner.y + down, 0, image.height - 1);
        return glm::min(image.rgb[row * image.width + (corner.x + right + image.width) % image.width], brightestLight);
    };
    const glm::vec2 weight = glm::fract(place);
    return glm::mix(glm::mix(texel(0, 0), texel(1, 0), weight.x), glm::mix(texel(0, 1), texel(1, 1), weight.x),
                    weight.y);
}

constexpr int panoramaSide = 256;

/// Several samples to a texel, or a sun of one pixel could fall between them.
glm::vec3 panoramaAround(const HdrImage& image, const glm::vec3& direction) {
    const int count = image.width > 4 * panoramaSide ? 3 : 2;
    const glm::vec3 size = glm::abs(direction);
    const int major = size.x >= std::max(size.y, size.z) ? 0 : 1 + static_cast<int>(size.z > size.y);
    glm::vec3 sum(0);
    for (int sample = 0; sample < count * count; ++sample) {
        const glm::vec2 offset =
            ((glm::vec2(sample % count, sample / count) + 0.5F) / static_cast<float>(count) - 0.5F) *
            (2.F / panoramaSide);
        glm::vec3 point = direction / size[major];
        point[(major + 1) % 3] += offset.x;
        point[(major + 2) % 3] += offset.y;
        sum += panoramaAt(image, glm::normalize(point));
    }
    return sum / static_cast<float>(count * count);
}

} // namespace

glm::vec3 CubeMap::directionAt(int face, glm::vec2 place) const {
    const glm::vec2 at = 2.F * place / static_cast<float>(side) - 1.F;
    const float sign = face % 2 == 0 ? 1 : -1;
    if (face < 2) return glm::normalize(glm::vec3(sign, -at.y, -sign * at.x));
    return glm::normalize(face < 4 ? glm::vec3(at.x, sign, sign * at.y) : glm::vec3(sign * at.x, -at.y, sign));
}

Environment::Environment(const HdrImage& panorama)
    : Environment([&](const glm::vec3& direction) { return panoramaAround(panorama, direction); }, panoramaSide) {}

Environment::Environment(const std::function<glm::vec3(const glm::vec3&)>& radiance, int side)
    : levels_{cubeOf(side, radiance)} {
    const LightTree tree(levels_[0]);
    // This lobe is narrower than a texel.
    levels_.push_back(tree.averaged(1));
    for (int level = 2; level < levelCount; ++level) {
        const float share = static_cast<float>(level) / (levelCount - 1);
        levels_.push_back(cubeOf(
            side >> level, [&](const glm::vec3& direction) { return tree.gather(direction, share * share, level); }));
    }

    glm::dvec3 fromAbove(0, 1e-20, 0);
    for (const auto& [direction, solidAngle, power] : tree.patches(3)) {
        meanColor_ += power / (4 * glm::pi<float>());
        // Squared, so that a sun outweighs the sky around it.
        if (const double light = power.r + power.g + power.b; direction.y > 0)
            fromAbove += glm::dvec3(direction) * (light * light / solidAngle);
    }
    fromAbove.y = std::max(fromAbove.y, std::tan(glm::radians(20.0)) * std::hypot(fromAbove.x, fromAbove.z));
    keyDirection_ = glm::normalize(fromAbove);
    keyColor_ = tree.gather(keyDirection_, 1, 3);
}

} // namespace rigscope
