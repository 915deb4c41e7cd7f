#pragma once

#include "engine/render/offscreen.h"
#include "tests/support/fixtures.h"

#include <glm/gtc/color_space.hpp>

namespace rigscope::test {

/// Of side 2 around the origin, facing +z, with u along +x.
inline Primitive squareAt(float z = 0, int material = 0) {
    return {.indices = {0, 1, 2, 0, 2, 3},
            .positions = {{-1, -1, z}, {1, -1, z}, {1, 1, z}, {-1, 1, z}},
            .normals = std::vector(4, glm::vec3(0, 0, 1)),
            .uvSets = {{{0, 1}, {1, 1}, {1, 0}, {0, 0}}},
            .material = material};
}

/// Of radius 1 around the origin.
inline Primitive unitSphere() {
    constexpr std::uint32_t steps = 48;
    Primitive sphere{.uvSets = {{}}, .material = 0};
    for (std::uint32_t ring = 0; ring <= steps; ++ring)
        for (std::uint32_t step = 0; step <= steps; ++step) {
            const glm::vec2 uv = glm::vec2(step, ring) / float{steps};
            sphere.positions.push_back(Camera{.yaw = 360 * uv.x, .pitch = 90 - 180 * uv.y}.axes()[2]);
            sphere.uvSets[0].push_back(uv);
            const std::uint32_t at = ring * (steps + 1) + step;
            if (ring < steps && step < steps)
                sphere.indices.insert(sphere.indices.end(),
                                      {at, at + steps + 1, at + 1, at + 1, at + steps + 1, at + steps + 2});
        }
    sphere.normals = sphere.positions;
    return sphere;
}

inline std::shared_ptr<const Environment> lightFrom(const std::function<glm::vec3(const glm::vec3&)>& radiance) {
    return std::make_shared<const Environment>(radiance, 128);
}

inline std::shared_ptr<const Image> imageOf(const std::vector<std::uint8_t>& rgbaRow) {
    return std::make_shared<const Image>(Image{static_cast<int>(rgbaRow.size() / 4), 1, rgbaRow});
}

/// Draws a model from the front, without perspective or tone mapping, over black. The picture is four units wide.
class LightBox {
public:
    static constexpr int side = 64;

    LightBox() {
        model.skeleton = must(Skeleton::create({{.name = "Mesh", .morphs = {{"Target", 1}}}}));
        model.meshes = {{"Mesh", {squareAt()}}};
        model.instances = {{0, 0}};
        camera.distance *= 4 / camera.viewHeightAt({});
    }

    void draw() {
        const auto shown = std::make_shared<const Model>(model);
        Figure figure{shown, restPose(shown->skeleton), world};
        if (change) change(figure);
        picture = must(
            renderer_->draw({.figures = {figure}, .bounds = {glm::vec3(-3), glm::vec3(3)}, .environment = environment},
                            camera, glm::ivec2(side), {.ground = false, .look = look}));
    }

    /// The linear colour of the last picture at a point, in units from its middle.
    [[nodiscard]] glm::vec3 at(glm::vec2 point = {0, 0}) const {
        const glm::ivec2 pixel = (glm::vec2(point.x, -point.y) / 4.F + 0.5F) * float{side};
        const std::uint8_t* rgba = &picture.rgba.at(std::size_t{4} * (pixel.y * side + pixel.x));
        return glm::convertSRGBToLinear(glm::vec3(rgba[0], rgba[1], rgba[2]) / 255.F);
    }

    /// Draws it with that as its first material, and gives the colour in the middle.
    glm::vec3 colorOf(const Material& material) {
        model.materials.resize(std::max<std::size_t>(model.materials.size(), 1));
        model.materials[0] = material;
        draw();
        return at();
    }

    Model model;
    glm::mat4 world{1};
    std::function<void(Figure&)> change;
    Camera camera{.yaw = 0, .pitch = 0, .orthographic = true};
    Look look{.backdrop = Backdrop::black, .toneMapping = ToneMapping::none};
    std::shared_ptr<const Environment> environment = evenLight();
    Image picture;

private:
    static std::shared_ptr<const Environment> evenLight() {
        static const auto white = lightFrom([](const glm::vec3&) { return glm::vec3(1); });
        return white;
    }

    std::unique_ptr<OffscreenRenderer> renderer_ = must(OffscreenRenderer::create());
};

/// A Radiance file without compression. `rgbe` has four bytes for each pixel: 128 and an exponent of 129 make 1.
inline std::string radianceFile(int width, int height, std::string_view rgbe) {
    return fmt::format("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {} +X {}\n{}", height, width, rgbe);
}

} // namespace rigscope::test
