#include "engine/capture/portrait.h"
#include "tests/support/fixtures.h"

#include <glm/gtc/color_space.hpp>

namespace rigscope::test {
namespace {

/// A grey square that faces +z and leaves a margin, skinned evenly to that many joints.
Model skinnedSquare(int influences) {
    std::mt19937 random(1);
    Model model = randomPlan(random, 6).build();
    Primitive square{.indices = {0, 1, 2, 0, 2, 3},
                     .positions = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
                     .uvSets = {{{0, 1}, {1, 1}, {1, 0}, {0, 0}}},
                     .influencesPerVertex = 6,
                     .material = 0};
    for (int slot = 0; slot < 24; ++slot)
        square.influences.push_back({static_cast<std::uint32_t>(slot % 6), slot % 6 < influences ? 1.F : 0.F});
    model.meshes[0].primitives = {square};
    model.materials = {{.baseColor = {0.5F, 0.2F, 0.2F, 1}, .metallic = 0}};
    return model;
}

class LookProbe {
public:
    [[nodiscard]] Image draw(const Look& look, int influences = 1) const {
        return draw(look, skinnedSquare(influences));
    }

    [[nodiscard]] Image draw(const Look& look, const Model& model) const {
        const Scene scene = sceneOf(model);
        return must(renderer_->draw(composeFrame(scene, scene.character->rest),
                                    {.yaw = 0, .pitch = 0, .distance = 6.9F, .orthographic = true}, {64, 64},
                                    {.ground = false, .look = look}));
    }

    [[nodiscard]] glm::vec3 colorAt(const Look& look, glm::ivec2 at = {32, 32}, int influences = 1) const {
        const Image image = draw(look, influences);
        const std::uint8_t* rgba = &image.rgba[4 * (at.y * 64 + at.x)];
        return glm::vec3(rgba[0], rgba[1], rgba[2]) / 255.F;
    }

private:
    std::unique_ptr<OffscreenRenderer> renderer_ = must(OffscreenRenderer::create());
};

class LookTest : public QObject {
    Q_OBJECT

private slots:
    static void channelsShowTheirData() {
        const LookProbe probe;
        // 0.5 and 0.2 are 0.735 and 0.485 in sRGB.
        CHECK_WITHIN(probe.colorAt({.surface = SurfaceView::baseColor}), glm::vec3(0.735F, 0.485F, 0.485F), 0.01);
        CHECK_WITHIN(probe.colorAt({.surface = SurfaceView::normals}), glm::vec3(0.5F, 0.5F, 1), 0.01);
        const glm::vec3 topRight = probe.colorAt({.surface = SurfaceView::uvs}, {46, 18});
        const glm::vec3 bottomLeft = probe.colorAt({.surface = SurfaceView::uvs}, {18, 46});
        QVERIFY(topRight.r > 2 * topRight.g && bottomLeft.g > 2 * bottomLeft.r);
        for (const int count : {1, 2, 3, 4, 6})
            CHECK_WITHIN(probe.colorAt({.surface = SurfaceView::influences}, {32, 32}, count),
                         glm::vec3(influenceColors[std::min(count, 5)]), 0.05);
    }

    static void materialChannelsShowTheFactorTimesTheMap() {
        Model model = skinnedSquare(1);
        model.images = {std::make_shared<const Image>(Image{1, 1, {51, 102, 204, 153}})};
        model.materials = {
            {.baseColor = {1, 1, 1, 0.5F}, .metallic = 0.5F, .roughness = 0.5F, .alphaMode = AlphaMode::blend}};
        for (const TextureRole role : {TextureRole::baseColor, TextureRole::metallicRoughness, TextureRole::occlusion})
            model.materials[0].texture(role).image = 0;
        const LookProbe probe;
        for (const auto& [view, grey] : {std::pair(SurfaceView::roughness, 51),
                                         {SurfaceView::metallic, 102},
                                         {SurfaceView::occlusion, 51},
                                         {SurfaceView::alpha, 77}})
            CHECK_WITHIN(probe.draw({.surface = view}, model).rgba[std::size_t{4} * (32 * 64 + 32)], grey, 2);
    }

    static void lightsAndBackgroundsDiffer() {
        const LookProbe probe;
        const glm::vec3 studio = probe.colorAt({});
        const glm::vec3 sunset = probe.colorAt({Lighting::sunset});
        const glm::vec3 daylight = probe.colorAt({Lighting::daylight});
        QVERIFY(sunset.r / sunset.b > studio.r / studio.b && studio.r / studio.b > daylight.r / daylight.b);
        CHECK_WITHIN(probe.colorAt({Lighting::flat}), glm::vec3(0.735F, 0.485F, 0.485F), 0.08);
        CHECK_NEAR(probe.colorAt({.backdrop = Backdrop::black}, {1, 1}), glm::vec3(0));
        QVERIFY(probe.colorAt({.backdrop = Backdrop::white}, {1, 1}).g > 0.95F);
    }

    static void aTransparentPictureHasNoDarkFringe() {
        const Image image = LookProbe().draw({.backdrop = Backdrop::transparent, .surface = SurfaceView::baseColor});
        QCOMPARE(image.rgba[3], 0);
        int edgePixels = 0;
        for (std::size_t i = 0; i < image.rgba.size(); i += 4) {
            edgePixels += image.rgba[i + 3] % 255 != 0 ? 1 : 0;
            if (image.rgba[i + 3] > 0) CHECK_WITHIN(image.rgba[i], 187, 4);
        }
        QVERIFY(edgePixels > 30);
    }

    static void leftAndRightStayApartForTheColourBlind() {
        // Protanopia, deuteranopia and tritanopia, after Machado, Oliveira and Fernandes (2009). Each triple is a row.
        for (const glm::mat3& seen :
             {glm::mat3(0.152F, 1.053F, -0.205F, 0.115F, 0.786F, 0.099F, -0.004F, -0.048F, 1.052F),
              glm::mat3(0.367F, 0.861F, -0.228F, 0.280F, 0.673F, 0.047F, -0.012F, 0.043F, 0.969F),
              glm::mat3(1.256F, -0.077F, -0.179F, -0.078F, 0.931F, 0.148F, 0.005F, 0.691F, 0.304F)}) {
            const auto as = [&](const glm::vec3& color) {
                return glm::convertLinearToSRGB(glm::convertSRGBToLinear(color) * seen);
            };
            QVERIFY(glm::distance(as(colors::left), as(colors::right)) > 0.6F);
        }
    }
};

const Suite lookSuite = suiteOf<LookTest>("look");

} // namespace
} // namespace rigscope::test

#include "look_test.moc"
