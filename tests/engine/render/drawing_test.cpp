#include "engine/model/skinning.h"
#include "engine/render/mipmaps.h"
#include "engine/render/offscreen.h"
#include "engine/scene/compose.h"
#include "engine/view/colors.h"
#include "engine/view/skeleton_overlay.h"
#include "tests/support/fixtures.h"

namespace rigscope::test {
namespace {

constexpr int side = 128;

Image drawn(const Frame& frame, const Camera& camera, DrawOptions options = {.ground = false}) {
    return must(must(OffscreenRenderer::create())->draw(frame, camera, {side, side}, options));
}

glm::vec3 pixel(const Image& image, int x, int y) {
    const std::uint8_t* rgba = &image.rgba[4 * ((y * image.width) + x)];
    return {rgba[0], rgba[1], rgba[2]};
}

int differingPixels(const Image& a, const Image& b) {
    int count = 0;
    for (int i = 0; i < side * side; ++i)
        count += glm::distance(pixel(a, i % side, i / side), pixel(b, i % side, i / side)) > 24 ? 1 : 0;
    return count;
}

Frame frameOf(const Model& model) {
    const Scene scene = sceneOf(model);
    return composeFrame(scene, scene.character->rest);
}

/// A square that faces the camera and fills the view, with u to the right and v down.
Model square(const Material& material, const std::vector<Image>& images = {}) {
    Model model = RigPlan{{{"Square"}}}.build();
    model.meshes = {{"Square",
                     {{.indices = {0, 1, 2, 0, 2, 3},
                       .positions = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
                       .uvSets = {{{0, 1}, {1, 1}, {1, 0}, {0, 0}}},
                       .material = 0}}}};
    model.instances = {{0, 0}};
    model.materials = {material};
    for (const Image& image : images) model.images.push_back(std::make_shared<Image>(image));
    return model;
}

constexpr Camera front{.yaw = 0, .pitch = 0, .distance = 3.7F, .orthographic = true};

glm::vec3 middleOf(const Model& model, const Camera& camera = front) {
    return pixel(drawn(frameOf(model), camera), side / 2, side / 2);
}

glm::vec3 background() {
    return glm::round(glm::vec3(colors::background) * 255.F);
}

class DrawingTest : public QObject {
    Q_OBJECT

private slots:
    static void theGpuSkinsAsTheCpuDoes() {
        std::mt19937 random(5);
        RigPlan plan = randomPlan(random, 1000);
        plan.nodes[0].morphs = {{"a", 0.7F}, {"b", 0}, {"c", -0.4F}};
        Model model = plan.build();
        model.instances[0].node = 0;
        model.materials = {{.baseColor = {1, 0.5F, 0.2F, 1}, .metallic = 0, .doubleSided = true}};
        Primitive& mesh = model.meshes[0].primitives[0];
        std::uniform_real_distribution<float> weight(0.05F, 1);
        mesh.material = 0;
        mesh.indices.resize(150);
        mesh.influencesPerVertex = 9;
        mesh.influences.clear();
        mesh.morphTargets.resize(3);
        for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
            for (int i = 0; i < 9; ++i)
                mesh.influences.push_back({static_cast<std::uint32_t>(random() % 1000), weight(random)});
            for (MorphTarget& target : mesh.morphTargets)
                target.positions.emplace_back(weight(random), weight(random), weight(random));
        }
        // One target is sparse, and far from the first vertex.
        mesh.morphTargets[2] = {{glm::vec3(1), glm::vec3(-2), glm::vec3(3)}, {}, {40, 41, 140}};
        Frame skinned = frameOf(model);
        evaluatePose(model.skeleton, model.clips.at(0), 0.3, skinned.figures[0].pose);

        Model baked = square(model.materials[0]);
        baked.meshes[0].primitives = {
            {.indices = mesh.indices, .positions = verticesOf(model, model.clips.at(0), 0.3), .material = 0}};
        Camera camera;
        camera.frame(tightBounds(frameOf(baked)), 1);
        const DrawOptions plain{.quality = Quality::low, .ground = false};
        const Image expected = drawn(frameOf(baked), camera, plain);
        QVERIFY(differingPixels(drawn(skinned, camera, plain), expected) <= 3);
        evaluatePose(model.skeleton, model.clips.at(0), 0.32, skinned.figures[0].pose);
        QVERIFY(differingPixels(drawn(skinned, camera, plain), expected) > 100);
    }

    static void unlitColoursComeOutAsAuthored() {
        CHECK_WITHIN(middleOf(square({.baseColor = {0.2159F, 1, 0, 1}, .unlit = true})), glm::vec3(128, 255, 0), 1.5);
        Material material{.unlit = true};
        material.texture(TextureRole::baseColor) = {.image = 0, .nearest = true};
        const Image quarters{2, 2, {200, 0, 0, 255, 0, 100, 0, 255, 0, 0, 50, 255, 9, 9, 9, 255}};
        const Image image = drawn(frameOf(square(material, {quarters})), front);
        CHECK_WITHIN(pixel(image, 30, 30), glm::vec3(200, 0, 0), 1.5);
        CHECK_WITHIN(pixel(image, 98, 30), glm::vec3(0, 100, 0), 1.5);
        CHECK_WITHIN(pixel(image, 30, 98), glm::vec3(0, 0, 50), 1.5);
        material.texture(TextureRole::baseColor).uvTransform[2].x = 0.5F;
        CHECK_WITHIN(pixel(drawn(frameOf(square(material, {quarters})), front), 30, 30), glm::vec3(0, 100, 0), 1.5);
        Model painted = square({.unlit = true});
        painted.meshes[0].primitives[0].colors.assign(4, {0, 0, 1, 1});
        CHECK_WITHIN(middleOf(painted), glm::vec3(0, 0, 255), 1.5);
    }

    static void mipmapsAverageLight() {
        const Image stripes{2, 1, {0, 0, 0, 0, 255, 255, 255, 255}};
        QCOMPARE(halved(stripes, true), Image({1, 1, {188, 188, 188, 128}}));
        QCOMPARE(halved(stripes, false), Image({1, 1, {128, 128, 128, 128}}));
    }

    static void alphaModesAndSides() {
        const auto white = [](float alpha, AlphaMode mode) {
            return middleOf(square({.baseColor = {1, 1, 1, alpha}, .alphaMode = mode, .unlit = true}));
        };
        CHECK_WITHIN(white(0.2F, AlphaMode::opaque), glm::vec3(255), 1);
        CHECK_WITHIN(white(0.4F, AlphaMode::mask), background(), 1);
        CHECK_WITHIN(white(0.6F, AlphaMode::mask), glm::vec3(255), 1);
        // Half of white and half of the background, as light.
        CHECK_WITHIN(white(0.5F, AlphaMode::blend), glm::vec3(189.3F, 189.5F, 190.1F), 2);
        Camera behind = front;
        behind.yaw = 180;
        CHECK_WITHIN(middleOf(square({.unlit = true}), behind), background(), 1);
        CHECK_WITHIN(middleOf(square({.doubleSided = true, .unlit = true}), behind), glm::vec3(255), 1);
        Model mirrored = square({.unlit = true});
        mirrored.skeleton = must(Skeleton::create({{"Square", noNode, {.scale = {-1, 1, 1}}}}));
        CHECK_WITHIN(middleOf(mirrored), glm::vec3(255), 1);
    }

    static void aNormalMapTiltsTheSurfaceWithOrWithoutTangents() {
        const Material plain{.baseColor = {0.5F, 0.5F, 0.5F, 1}, .metallic = 0};
        for (const glm::vec3& tilt :
             {glm::vec3(0.6F, 0, 0.8F), glm::vec3(0, 0.6F, 0.8F), glm::vec3(-0.48F, -0.36F, 0.8F)}) {
            Model tilted = square(plain);
            tilted.meshes[0].primitives[0].normals.assign(4, tilt);
            Material bumpy = plain;
            bumpy.texture(TextureRole::normal).image = 0;
            const glm::u8vec3 stored(glm::round(tilt * 127.5F + 127.5F));
            Model mapped = square(bumpy, {{1, 1, {stored.r, stored.g, stored.b, 255}}});
            const glm::vec3 expected = middleOf(tilted);
            QVERIFY(gap(expected, middleOf(square(plain))) > 10);
            CHECK_WITHIN(middleOf(mapped), expected, 3);
            mapped.meshes[0].primitives[0].normals.assign(4, {0, 0, 1});
            mapped.meshes[0].primitives[0].tangents.assign(4, {1, 0, 0, 1});
            CHECK_WITHIN(middleOf(mapped), expected, 3);
        }
    }

    static void mapsActLikeTheirFactors() {
        const auto withMap = [](Material material, TextureRole role, const Image& image) {
            material.texture(role).image = 0;
            return middleOf(square(material, {image}));
        };
        const glm::vec4 grey(0.4F, 0.4F, 0.4F, 1);
        const glm::vec3 matt = middleOf(square({.baseColor = grey, .metallic = 0, .roughness = 0.6F}));
        QVERIFY(gap(matt, middleOf(square({.baseColor = grey}))) > 10);
        CHECK_WITHIN(withMap({.baseColor = grey}, TextureRole::metallicRoughness, {1, 1, {255, 153, 0, 255}}), matt, 4);
        QVERIFY(withMap({.baseColor = grey, .metallic = 0, .roughness = 0.6F}, TextureRole::occlusion,
                        {1, 1, {0, 255, 255, 255}})
                    .r < matt.r - 15);
        CHECK_WITHIN(withMap({.baseColor = {0, 0, 0, 1}, .emissive = glm::vec3(1)}, TextureRole::emissive,
                             {1, 1, {0, 150, 0, 255}}),
                     glm::vec3(0, 150, 0), 2);
    }

    static void theGroundTakesAShadow() {
        const Frame frame = frameOf(square({}));
        const Camera above{.target = {0, -1, 0}, .yaw = 0, .pitch = 90, .distance = 8, .orthographic = true};
        const Image image = drawn(frame, above, {});
        // The key light is in front and to the left, so the shadow falls behind.
        QVERIFY(pixel(image, 76, 46).g < pixel(image, 76, 82).g - 15);
    }

    static void overlaysAndPaintShow() {
        const Scene scene = sceneOf(square({.unlit = true}));
        Frame frame = composeFrame(scene, scene.character->rest);
        const Image plain = drawn(frame, front);
        QVERIFY(differingPixels(drawn(frame, front, {.wireframe = true, .ground = false}), plain) > 60);
        frame.overlay.lines.push_back({{-1, 0, -1}, {1, 0, -1}, {1, 0, 0, 1}, 4});
        CHECK_WITHIN(pixel(drawn(frame, front), 64, 64), glm::vec3(255, 0, 0), 1);
        frame.overlay.throughMeshes = false;
        QCOMPARE(drawn(frame, front), plain);
        frame.figures[0].paint = std::make_shared<VertexPaint>(
            paintWeights(*frame.figures[0].model, std::array{0}, VertexPaint::Style::heat));
        const glm::vec3 hot = pixel(drawn(frame, front), 64, 64);
        QVERIFY(hot.r > 200 && hot.b < 60);
    }

    static void aShortPaletteIsAnErrorAndNothingLeaks() {
        const int before = Renderer::liveObjects();
        {
            const auto renderer = must(OffscreenRenderer::create());
            Frame frame = frameOf(armPlan().build());
            must(renderer->draw(frame, {}, {16, 16}));
            const int withOneModel = Renderer::liveObjects();
            frame = frameOf(armPlan().build());
            must(renderer->draw(frame, {}, {16, 16}));
            QCOMPARE(Renderer::liveObjects(), withOneModel);
            frame.figures[0].pose.palette.pop_back();
            CHECK_CONTAINS(failure(renderer->draw(frame, {}, {16, 16})), "fewer joints");
        }
        QCOMPARE(Renderer::liveObjects(), before);
    }

    static void aDerivedModelUploadsOnlyWhatItChanged() {
        const auto renderer = must(OffscreenRenderer::create());
        const Frame original = frameOf(armPlan().build());
        must(renderer->draw(original, {}, {16, 16}));
        const int uploaded = Renderer::liveObjects();
        Frame derived = original;
        derived.figures[0].model = applyRecipe({RenameBones{{{"hand", "paw"}}}}, original.figures[0].model).model;
        must(renderer->draw(derived, {}, {16, 16}));
        QCOMPARE(Renderer::liveObjects(), uploaded);

        Model moved = original.figures[0].model->share();
        moved.meshes[0].primitives[0].positions[0].x += 1;
        derived.figures[0].model = std::make_shared<const Model>(std::move(moved));
        must(renderer->draw(derived, {}, {16, 16}));
        QVERIFY(Renderer::liveObjects() > uploaded);
    }
};

const Suite drawingSuite = suiteOf<DrawingTest>("drawing");

} // namespace
} // namespace rigscope::test

#include "drawing_test.moc"
