#include "tests/support/light_box.h"

namespace rigscope::test {
namespace {

const Material chrome{.metallic = 1, .roughness = 0};
const Material chalk{.metallic = 0, .layers = {.specular = 0}};

class EnvironmentTest : public QObject {
    Q_OBJECT

private slots:
    static void aWhiteSphereVanishesInAWhiteFurnace() {
        LightBox box;
        box.model.meshes[0].primitives = {unitSphere()};
        box.look.exposure = -1;
        std::vector<Material> materials;
        for (const float metallic : {0.F, 0.5F, 1.F})
            for (const float roughness : {0.F, 0.3F, 0.6F, 1.F})
                for (const Layers& layers : {Layers(), Layers{.ior = 2.4F,
                                                       .clearcoat = 1,
                                                       .sheenColor = glm::vec3(1),
                                                       .sheenRoughness = 0.5F,
                                                       .anisotropy = 1}})
                    materials.push_back({.metallic = metallic, .roughness = roughness, .layers = layers});
        for (const Material& material : materials) {
            box.colorOf(material);
            for (const float x : {0.F, 0.4F, 0.7F, 0.9F}) CHECK_WITHIN(box.at({x, 0}).g, 0.5, 0.03 * 0.5);
        }
    }

    static void aPanoramaHasItsTopUpAndItsMiddleAtX() {
        HdrImage panorama{64, 32};
        const std::array<glm::vec3, 4> around = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 0}}};
        for (int y = 0; y < 32; ++y)
            for (int x = 0; x < 64; ++x) panorama.rgb.push_back(y < 6 ? glm::vec3(1) : around[(x + 8) / 16 % 4]);
        LightBox box;
        box.environment = std::make_shared<const Environment>(panorama);
        // A mirror that faces the camera shows what is behind the camera.
        for (const auto& [yaw, pitch, color] : {std::tuple(-90.F, 0.F, around[0]),
                                                {180, 0, around[1]},
                                                {90, 0, around[2]},
                                                {0, 0, around[3]},
                                                {0, 80, glm::vec3(1)}}) {
            box.camera.yaw = yaw;
            box.camera.pitch = pitch;
            box.world = box.camera.axes();
            CHECK_WITHIN(box.colorOf(chrome), color, 0.02);
        }
        box.camera.pitch = 0;
        box.world = glm::mat4(1);
        box.look.rotation = 90;
        box.look.showsEnvironment = true;
        CHECK_WITHIN(box.colorOf(chrome), around[0], 0.02);
        CHECK_WITHIN(box.at({1.5F, 0}), around[2], 0.03);
    }

    static void aMatteSurfaceTakesItsShareOfTheSky() {
        LightBox box;
        box.environment = lightFrom([](const glm::vec3& direction) { return glm::vec3(direction.y > 0 ? 1 : 0); });
        for (const float degrees : {-60.F, -20.F, 0.F, 45.F}) {
            box.camera.pitch = degrees;
            box.world = box.camera.axes();
            CHECK_WITHIN(box.colorOf(chalk).g, (1 + std::sin(glm::radians(degrees))) / 2, 0.015);
        }
    }

    static void eachLevelIsTheGgxIntegral() {
        const glm::vec3 sun = glm::normalize(glm::vec3(1, 2, 1));
        const auto radiance = [&](const glm::vec3& direction) {
            return glm::vec3(0.2F + 100 * std::exp(100 * (glm::dot(direction, sun) - 1)));
        };
        const auto environment = lightFrom(radiance);
        QVERIFY(glm::dot(environment->keyDirection(), sun) > 0.995F);
        std::mt19937 random(1);
        for (int trial = 0; trial < 16; ++trial) {
            const int level = 2 + trial % 4;
            const CubeMap& cube = environment->levels()[level];
            const auto row = static_cast<int>(random() % cube.side);
            const auto column = static_cast<int>(random() % cube.side);
            const glm::vec3 axis = cube.directionAt(2, glm::vec2(column, row) + 0.5F);
            const glm::vec3 sideways = glm::normalize(glm::cross(axis, {1, 0, 0}));
            const double alpha = std::pow(level / 5.0, 4);
            glm::dvec2 sum(0);
            // Facets are drawn from the distribution, and each mirrors the axis.
            for (int ring = 0; ring < 400; ++ring)
                for (int step = 0; step < 64; ++step) {
                    const double share = (ring + 0.5) / 400;
                    const auto tilt = static_cast<float>(2 * std::atan(alpha * std::sqrt(share / (1 - share))));
                    const glm::vec3 light = glm::angleAxis(glm::radians(360.F * static_cast<float>(step) / 64), axis) *
                                            (glm::angleAxis(tilt, sideways) * axis);
                    sum += glm::dvec2(radiance(light).r, 1) * std::max<double>(std::cos(tilt), 0);
                }
            CHECK_WITHIN(cube.texels[(2 * cube.side + row) * cube.side + column].r / (sum.x / sum.y), 1, 0.08);
        }
    }

    static void toneMappingsFollowTheirFormulas() {
        LightBox box;
        for (const auto& [mapping, grey, bright] : {std::tuple(ToneMapping::none, 0.18F, 1.F),
                                                    {ToneMapping::neutral, 0.14F, 0.96F},
                                                    {ToneMapping::agx, 0.2145F, 0.736F}})
            for (const AlphaMode mode : {AlphaMode::opaque, AlphaMode::blend}) {
                const Material lamp{.baseColor = {0, 0, 0, 1},
                                    .metallic = 0,
                                    .emissive = glm::vec3(0.18F),
                                    .alphaMode = mode,
                                    .layers = {.specular = 0}};
                box.look = {.toneMapping = mapping};
                CHECK_WITHIN(box.colorOf(lamp).g, grey, 0.004);
                box.look.exposure = std::log2(2 / 0.18F);
                CHECK_WITHIN(box.colorOf(lamp).g, bright, 0.012);
                // Neither the backdrop nor an unlit colour is light.
                CHECK_WITHIN(box.colorOf({.baseColor = {1, 0.5F, 0, 1}, .alphaMode = mode, .unlit = true}),
                             glm::vec3(1, 0.5F, 0), 0.005);
                CHECK_WITHIN(box.at({1.5F, 0}), glm::convertSRGBToLinear(glm::vec3(colors::background)), 0.001);
            }
    }

    static void builtInLightsAreTheSameWithAndWithoutReflections() {
        LightBox box;
        box.environment = nullptr;
        box.model.meshes[0].primitives = {unitSphere()};
        box.look.exposure = -1;
        for (const Lighting lighting : {Lighting::studio, Lighting::daylight, Lighting::sunset, Lighting::flat}) {
            box.look.lighting = lighting;
            const glm::vec3 matte = box.colorOf({.metallic = 0, .roughness = 0.7F});
            CHECK_WITHIN(box.colorOf({.metallic = 0, .roughness = 0.7F, .layers = {.ior = 1.501F}}), matte, 0.05);
        }
    }

    static void chromeMirrorsTheStudiosSoftBox() {
        LightBox box;
        box.environment = nullptr;
        box.model.meshes[0].primitives = {unitSphere()};
        box.look.exposure = -4;
        box.colorOf(chrome);
        // It has to give the key light's 0.93 from a square of 0.64 radians: 0.93 pi / 0.41.
        const glm::vec3 halfway = glm::normalize(glm::normalize(glm::vec3(-0.55F, 0.95F, 0.7F)) + glm::vec3(0, 0, 1));
        CHECK_WITHIN(16 * box.at(halfway).g, 7.1 + 0.4, 1);
        QVERIFY(16 * box.at({0, -0.6F}).g < 0.2F);
    }
};

const Suite environmentSuite = suiteOf<EnvironmentTest>("environment");

} // namespace
} // namespace rigscope::test

#include "environment_test.moc"
