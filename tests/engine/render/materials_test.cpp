#include "engine/model/skinning.h"
#include "tests/support/light_box.h"

namespace rigscope::test {
namespace {

Material blackGloss(const Layers& layers) {
    return {.baseColor = {0, 0, 0, 1}, .metallic = 0, .roughness = 0, .layers = layers};
}

glm::mat4 turnedAboutY(float degrees) {
    return toMatrix({.rotation = fromEulerDegrees({0, degrees, 0})});
}

class MaterialsTest : public QObject {
    Q_OBJECT

private slots:
    static void iorAndSpecularSetTheReflectance() {
        LightBox box;
        CHECK_WITHIN(box.colorOf(blackGloss({})).g, 0.04, 0.002);
        CHECK_WITHIN(box.colorOf(blackGloss({.ior = 2})).g, 1.0 / 9, 0.003);
        Material tinted = blackGloss({.ior = 3, .specular = 0.5F, .specularColor = {1, 0.5F, 0}});
        CHECK_WITHIN(box.colorOf(tinted), glm::vec3(0.125F, 0.0625F, 0), 0.004);
        box.model.images = {imageOf({0, 255, 255, 51})};
        tinted.texture(TextureRole::specular).image = tinted.texture(TextureRole::specularColor).image = 0;
        CHECK_WITHIN(box.colorOf(tinted), glm::vec3(0, 0.0125F, 0), 0.002);
    }

    static void aClearcoatReflectsWhatItKeepsFromTheBase() {
        LightBox box;
        Material coated = blackGloss({.specular = 0, .clearcoat = 1});
        coated.emissive = {0.5F, 0, 0};
        box.environment = lightFrom([](const glm::vec3&) { return glm::vec3(0, 10, 0); });
        CHECK_WITHIN(box.colorOf(coated), glm::vec3(0.48F, 0.4F, 0), 0.012);
        box.model.images = {imageOf({51, 0, 0, 255})};
        coated.texture(TextureRole::clearcoat).image = 0;
        CHECK_WITHIN(box.colorOf(coated).g, 0.08, 0.004);
    }

    static void aRoughSheenHasTheAlbedoOfItsDistribution() {
        // Seen head on, the integral is 3 (s³/3 - 2s⁵/5) at s = sin 45°.
        CHECK_WITHIN(LightBox().colorOf(blackGloss({.specular = 0, .sheenColor = {1, 0.5F, 0}, .sheenRoughness = 1})),
                     glm::vec3(0.1414F, 0.0707F, 0), 0.006);
    }

    static void groovesMirrorLikeACylinder() {
        LightBox box;
        box.environment =
            lightFrom([](const glm::vec3& direction) { return glm::vec3(direction.x > 0.7F, 0, direction.z > 0.7F); });
        box.world = turnedAboutY(45);
        CHECK_WITHIN(box.colorOf({.roughness = 0}), glm::vec3(1, 0, 0), 0.02);
        CHECK_WITHIN(box.colorOf({.roughness = 0, .layers = {.anisotropy = 1}}), glm::vec3(0, 0, 1), 0.02);
        CHECK_WITHIN(
            box.colorOf({.roughness = 0, .layers = {.anisotropy = 1, .anisotropyRotation = glm::radians(90.F)}}),
            glm::vec3(1, 0, 0), 0.02);
    }

    static void aQuarterWaveFilmCancelsGreen() {
        LightBox box;
        const float index = std::sqrt(1.5F);
        const glm::vec3 quarter =
            box.colorOf(blackGloss({.iridescence = 1, .filmIor = index, .thickestFilm = 550 / index / 4}));
        QVERIFY(quarter.g < 0.001F && quarter.b > 0.003F);
        CHECK_WITHIN(box.colorOf(blackGloss({.iridescence = 1, .filmIor = index, .thickestFilm = 550 / index / 2})).g,
                     0.04, 0.003);
    }

    static void glassTintsAbsorbsAndBends() {
        LightBox box;
        box.environment = lightFrom([](const glm::vec3&) { return glm::vec3(0); });
        box.model.meshes[0].primitives = {squareAt(), squareAt(-2, 1)};
        box.model.materials = {{}, {.unlit = true}};
        Material glass{.baseColor = {1, 0.5F, 1, 1}, .metallic = 0, .roughness = 0, .layers = {.transmission = 1}};
        CHECK_WITHIN(box.colorOf(glass), 0.96F * glm::vec3(1, 0.5F, 1), 0.012);
        glass.layers = {.transmission = 1, .thickness = 2, .attenuationDistance = 1, .attenuationColor = {0.5F, 1, 1}};
        CHECK_WITHIN(box.colorOf(glass).r, 0.96 * 0.25, 0.006);

        // At 45 degrees the ray bends by 16.87, and after 2 units it is 0.58 to the left. The wall now ends at 0.
        std::vector<Primitive> parts = {squareAt(), squareAt(-2, 1)};
        parts[0].normals.assign(4, glm::normalize(glm::vec3(1, 0, 1)));
        parts[1].positions[1].x = parts[1].positions[2].x = 0;
        box.model.meshes[0].primitives = parts;
        box.draw();
        QVERIFY(box.at({0.48F, 0}).b > 0.9F && box.at({0.68F, 0}).b < 0.01F);
    }

    static void cardsInOneMeshBlendFarToNearAsLight() {
        Primitive cards = squareAt(1);
        std::ranges::copy(squareAt(0).positions, back_inserter(cards.positions));
        cards.indices.insert(cards.indices.end(), {4, 5, 6, 4, 6, 7});
        cards.normals = {};
        cards.uvSets = {};
        cards.colors.resize(4, {1, 0, 0, 0.5F});
        cards.colors.resize(8, {0, 0, 1, 0.5F});
        LightBox box;
        box.model.meshes[0].primitives = {cards};
        const Material hair{.alphaMode = AlphaMode::blend, .doubleSided = true, .unlit = true};
        CHECK_WITHIN(box.colorOf(hair), glm::vec3(0.5F, 0, 0.25F), 0.008);
        box.camera.yaw = 180;
        CHECK_WITHIN(box.colorOf(hair), glm::vec3(0.25F, 0, 0.5F), 0.008);
    }

    static void aCutOutEdgeIsSmoothAndSolidWithin() {
        Primitive leaf = squareAt();
        leaf.colors = {{1, 1, 1, 0}, {1, 1, 1, 0.9F}, {1, 1, 1, 1}, {1, 1, 1, 0.1F}};
        LightBox box;
        box.model.meshes[0].primitives = {leaf};
        box.colorOf({.alphaMode = AlphaMode::mask, .unlit = true});
        QVERIFY(box.at({-0.3F, 0}).g == 0 && box.at({0.3F, 0}).g > 0.99F);
        int partly = 0;
        for (std::size_t at = 0; at < box.picture.rgba.size(); at += 4) {
            partly += box.picture.rgba[at] % 255 != 0 ? 1 : 0;
            QCOMPARE(box.picture.rgba[at + 3], 255);
        }
        QVERIFY(partly > 15);
    }

    static void morphsTurnTangents() {
        Primitive square = squareAt();
        square.tangents.assign(4, {1, 0, 0, 1});
        square.morphTargets = {{.tangents = std::vector(4, glm::vec3(-1, 1, 0))}};
        LightBox box;
        box.model.meshes[0].primitives = {square};
        box.model.images = {imageOf({255, 128, 128, 255})};
        box.look.surface = SurfaceView::normals;
        Material bumpy;
        bumpy.texture(TextureRole::normal).image = 0;
        CHECK_WITHIN(glm::convertLinearToSRGB(box.colorOf(bumpy)), glm::vec3(0.5F, 1, 0.5F), 0.02);
    }

    static void eachMapReadsItsOwnUvSetAndFilter() {
        Primitive square = squareAt();
        square.uvSets = {std::vector(4, glm::vec2(0.25F)), square.uvSets[0], square.uvSets[0],
                         std::vector(4, glm::vec2(0.75F))};
        LightBox box;
        box.model.meshes[0].primitives = {square};
        box.model.images = {imageOf({255, 0, 0, 255, 0, 255, 0, 255})};
        Material material{.metallic = 0, .emissive = glm::vec3(0.5F), .layers = {.specular = 0}};
        material.texture(TextureRole::baseColor) = {0, 3};
        material.texture(TextureRole::emissive) = {0, 0};
        CHECK_WITHIN(box.colorOf(material), glm::vec3(0.5F, 1, 0), 0.01);

        Material tiled{.unlit = true};
        tiled.texture(TextureRole::baseColor) = {.image = 0, .uvSet = 1, .uvTransform = glm::mat3(101)};
        CHECK_WITHIN(box.colorOf(tiled), glm::vec3(0.5F, 0.5F, 0), 0.01);
        tiled.texture(TextureRole::baseColor).minFilter = 9728;
        CHECK_WITHIN(std::abs(box.colorOf(tiled).r - 0.5F), 0.5, 0.001);
    }

    static void looseMapsShow() {
        LightBox box;
        box.model.images = {imageOf({51, 0, 0, 255}), imageOf({102, 0, 0, 255}), imageOf({153, 0, 0, 255})};
        Material material{.alphaMode = AlphaMode::blend};
        for (int image = 0;
             const TextureRole role : {TextureRole::roughness, TextureRole::metallic, TextureRole::opacity})
            material.texture(role).image = image++;
        for (const auto& [view, grey] :
             {std::pair(SurfaceView::roughness, 0.2), {SurfaceView::metallic, 0.4}, {SurfaceView::alpha, 0.6}}) {
            box.look.surface = view;
            CHECK_WITHIN(glm::convertLinearToSRGB(box.colorOf(material)).g, grey, 0.01);
        }
    }

    static void aVariantSwapsTheMaterial() {
        Primitive square = squareAt();
        square.variantMaterials = {{1, 1}};
        LightBox box;
        box.model.meshes[0].primitives = {square};
        box.model.materials = {{}, {.baseColor = {0, 1, 0, 1}, .unlit = true}};
        for (const int variant : {-1, 0, 1}) {
            box.change = [variant](Figure& figure) { figure.variant = variant; };
            CHECK_WITHIN(box.colorOf({.unlit = true}).r, variant == 1 ? 0 : 1, 0.001);
        }
    }

    static void toonShadingHasTwoColoursARimAndAnOutline() {
        LightBox box;
        box.model.meshes[0].primitives = {unitSphere()};
        Material toon{.baseColor = {1, 0, 0, 1}, .unlit = true, .isToon = true, .toon = {.shadeColor = {0, 0, 1}}};
        box.colorOf(toon);
        // Even light has its key straight above, and gives it nine tenths.
        CHECK_WITHIN(box.at({0, 0.3F}), glm::vec3(1, 0, 0), 0.01);
        CHECK_WITHIN(box.at({0, -0.3F}), glm::vec3(0.1F, 0, 0.9F), 0.01);
        toon.toon.shadingShift = 0.6F;
        toon.toon.rimColor = {0, 1, 0};
        toon.toon.rimPower = 1;
        box.colorOf(toon);
        CHECK_WITHIN(box.at({0, -0.3F}).r, 1, 0.01);
        CHECK_WITHIN(box.at({0.78F, 0}).g, 1 - std::sqrt(1 - 0.78 * 0.78), 0.015);

        toon.toon.outlineColor = {0, 0.5F, 0};
        toon.toon.outlineLightingMix = 0;
        for (const auto& [metres, share] : {std::pair(0.4F, 0.F), {0, 0.2F}}) {
            toon.toon.outlineWidth = metres;
            toon.toon.outlineScreenWidth = share;
            QVERIFY(box.colorOf(toon).r > 0.9F);
            CHECK_WITHIN(box.at({1.33F, 0}), glm::vec3(0, 0.5F, 0), 0.01);
            CHECK_NEAR(box.at({1.47F, 0}), glm::vec3(0));
        }
    }

    static void aMatcapGoesByTheNormalInTheView() {
        LightBox box;
        box.model.meshes[0].primitives = {unitSphere()};
        box.model.images = {imageOf({255, 0, 0, 255, 0, 255, 0, 255})};
        Material toon{.baseColor = {0, 0, 0, 1}, .isToon = true};
        toon.texture(TextureRole::matcap) = {.image = 0, .nearest = true};
        box.camera.yaw = 130;
        box.colorOf(toon);
        CHECK_WITHIN(box.at({-0.5F, 0}), glm::vec3(1, 0, 0), 0.01);
        CHECK_WITHIN(box.at({0.5F, 0}), glm::vec3(0, 1, 0), 0.01);
    }

    static void dualQuaternionsKeepATwistedLimbsWidth() {
        LightBox box;
        // Halfway between bones that are twisted by 60 degrees each way, linear skinning leaves cos 60° of the width.
        box.model.skeleton = must(Skeleton::create({{"a", noNode, {.rotation = fromEulerDegrees({60, 0, 0})}},
                                                    {"b", noNode, {{0.5F, 0, 0}, fromEulerDegrees({-60, 0, 0})}}},
                                                   {{"", {0, 1}, {glm::mat4(1), glm::mat4(1)}}}));
        box.model.instances[0].skin = 0;
        Primitive square = squareAt();
        square.influencesPerVertex = 6;
        for (std::uint32_t slot = 0; slot < 24; ++slot) square.influences.push_back({slot % 2, 1});
        square.dualQuaternionShares.assign(4, 0.5F);
        box.model.meshes[0].primitives = {square};
        for (const auto& [skinning, height] :
             {std::pair(Skinning::linear, 0.5F), {Skinning::asInFile, 0.75F}, {Skinning::dualQuaternion, 1}}) {
            Pose pose = restPose(box.model.skeleton);
            pose.skinning = skinning;
            CHECK_NEAR(deformVertex(box.model, box.model.instances[0], square, pose, 2), glm::vec3(1.25F, height, 0));
            box.change = [&](Figure& figure) { figure.pose = pose; };
            box.colorOf({.unlit = true});
            QVERIFY(box.at({1.2F, height - 0.04F}).g > 0.9F);
            QVERIFY(box.at({1.2F, height + 0.04F}).g < 0.1F && box.at({1.3F, 0}).g < 0.1F);
        }
    }
};

const Suite materialsSuite = suiteOf<MaterialsTest>("materials");

} // namespace
} // namespace rigscope::test

#include "materials_test.moc"
