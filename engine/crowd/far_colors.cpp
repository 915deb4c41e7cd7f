#include "engine/crowd/far_colors.h"

#include <queue>

#include <glm/gtc/color_space.hpp>

namespace rigscope {
namespace {

const Image* imageOf(const Model& model, const Texture& texture) {
    return texture.image >= 0 ? model.images[texture.image].get() : nullptr;
}

glm::vec3 texelAt(const Image& image, glm::vec2 share) {
    const glm::ivec2 size(image.width, image.height);
    const glm::ivec2 at = glm::clamp(glm::ivec2(share * glm::vec2(size)), glm::ivec2(0), size - 1);
    const std::uint8_t* rgba = &image.rgba[4 * (static_cast<std::size_t>(at.y) * image.width + at.x)];
    return glm::vec3(rgba[0], rgba[1], rgba[2]) / 255.F;
}

glm::vec3 meanOf(const Image* image, bool isColor) {
    constexpr int side = 32;
    if (!image) return glm::vec3(1);
    glm::vec3 sum(0);
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x) {
            const glm::vec3 texel = texelAt(*image, (glm::vec2(x, y) + 0.5F) / float{side});
            sum += isColor ? glm::convertSRGBToLinear(texel) : texel;
        }
    return sum / float{side * side};
}

float wrapped(float coordinate, TextureWrap wrap) {
    if (!std::isfinite(coordinate)) return 0;
    if (wrap == TextureWrap::clamp) return std::clamp(coordinate, 0.F, 1.F);
    return wrap == TextureWrap::repeat ? glm::fract(coordinate) : std::abs(std::remainder(coordinate, 2.F));
}

/// For each vertex, the one of `kept` that is nearest along the edges.
std::vector<std::optional<std::uint32_t>> nearestKept(std::span<const glm::vec3> positions,
                                                      std::span<const std::uint32_t> triangles,
                                                      std::span<const std::uint32_t> kept) {
    std::vector<std::vector<std::uint32_t>> neighbours(positions.size());
    for (std::size_t corner = 0; corner < triangles.size(); ++corner)
        for (const int step : {1, 2})
            neighbours[triangles[corner]].push_back(triangles[corner / 3 * 3 + (corner + step) % 3]);

    using Visit = std::tuple<float, std::uint32_t, std::uint32_t>; // The distance, the vertex, and where it came from.
    std::priority_queue<Visit, std::vector<Visit>, std::greater<>> open;
    for (const std::uint32_t vertex : kept) open.emplace(0, vertex, vertex);
    std::vector<std::optional<std::uint32_t>> nearest(positions.size());
    while (!open.empty()) {
        const auto [distance, vertex, origin] = open.top();
        open.pop();
        if (nearest[vertex]) continue;
        nearest[vertex] = origin;
        for (const std::uint32_t next : neighbours[vertex])
            if (!nearest[next])
                open.emplace(distance + glm::distance(positions[vertex], positions[next]), next, origin);
    }
    return nearest;
}

} // namespace

Material farMaterial(const Model& model, const Material& material) {
    Material plain = material;
    plain.textures = {};
    const glm::vec3 stored = meanOf(imageOf(model, material.texture(TextureRole::metallicRoughness)), false);
    plain.furtherTextures = {};
    plain.metallic *= stored.b * meanOf(imageOf(model, material.texture(TextureRole::metallic)), false).r;
    plain.roughness *= stored.g * meanOf(imageOf(model, material.texture(TextureRole::roughness)), false).r;
    plain.toon.shadeColor *= meanOf(imageOf(model, material.texture(TextureRole::shade)), true);
    plain.emissive *= meanOf(imageOf(model, material.texture(TextureRole::emissive)), true);
    return plain;
}

std::vector<glm::vec4> farColors(const Model& model, const Primitive& primitive, std::span<const std::uint32_t> welded,
                                 std::span<const std::uint32_t> kept) {
    const Texture& texture = model.materialOf(primitive).texture(TextureRole::baseColor);
    const Image* image = texture.uvSet < std::ssize(primitive.uvSets) ? imageOf(model, texture) : nullptr;
    if (!image && primitive.colors.empty()) return {};

    const std::vector<std::optional<std::uint32_t>> nearest = nearestKept(primitive.positions, welded, kept);
    std::vector<glm::dvec4> sums(primitive.positions.size(), glm::dvec4(0));
    for (std::size_t corner = 0; corner < welded.size(); ++corner) {
        const std::optional<std::uint32_t> owner = nearest[welded[corner]];
        if (!owner) continue;
        const auto vertex = [&](int step) { return primitive.indices[corner / 3 * 3 + (corner + step) % 3]; };
        const auto nearCorner = [&](const auto& values) {
            return 0.5F * values[vertex(0)] + 0.25F * (values[vertex(1)] + values[vertex(2)]);
        };
        glm::vec3 color = primitive.colors.empty() ? glm::vec3(1) : glm::vec3(nearCorner(primitive.colors));
        if (image) {
            const glm::vec3 uv = texture.uvTransform * glm::vec3(nearCorner(primitive.uvSets[texture.uvSet]), 1);
            color *=
                glm::convertSRGBToLinear(texelAt(*image, {wrapped(uv.x, texture.wrapU), wrapped(uv.y, texture.wrapV)}));
        }
        const auto edge = [&](int step) {
            return glm::dvec3(primitive.positions[vertex(step)] - primitive.positions[vertex(0)]);
        };
        sums[*owner] += glm::dvec4(color, 1) * (glm::length(glm::cross(edge(1), edge(2))) + 1e-30);
    }

    std::vector<glm::vec4> colors(sums.size());
    std::ranges::transform(sums, colors.begin(),
                           [](const glm::dvec4& sum) { return sum.w > 0 ? sum / sum.w : glm::dvec4(1); });
    return colors;
}

} // namespace rigscope
