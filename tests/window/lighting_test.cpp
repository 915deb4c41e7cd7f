#include "tests/support/driver.h"
#include "tests/support/light_box.h"
#include "tests/support/vrm_fixtures.h"
#include "widgets/offscreen_source.h"

#include <QOpenGLContext>
#include <QSlider>

#include <future>

namespace rigscope::test {
namespace {

class LightingTest : public QObject {
    Q_OBJECT

private slots:
    static void aDroppedPanoramaLightsTheViewAndABadOneLeavesIt() {
        const Folder folder;
        Driver driver;
        const auto corner = [&] { return driver.screenshot().pixelColor(4, driver.viewport().height() / 2); };
        const auto drop = [&](const char* name, const std::string& bytes) {
            driver.drop({folder.write(name, bytes)}, driver.viewport(), {50, 50});
            driver.settle();
        };
        driver.trigger("Ground");
        driver.trigger("Show as Background");
        driver.trigger("No Tone Mapping");
        drop("sky.hdr", radianceFile(1, 1, "\x80\x40\x20\x80"));
        CHECK_WITHIN(corner().red(), 188, 2);
        drop("torn.hdr", radianceFile(9, 9, ""));
        CHECK_CONTAINS(driver.notices(), "torn.hdr: the image is damaged or cut short");
        QCOMPARE(driver.editor.panorama.file().filename(), "sky.hdr");

        driver.trigger("Rotation and Exposure");
        driver.find<QDoubleSpinBox>("Exposure").setValue(-1);
        CHECK_WITHIN(corner().red(), 137, 2);
        driver.trigger("Studio");
        QVERIFY(!driver.editor.panorama.environment());
    }

    static void aPanoramaAmongTheArgumentsLightsTheCharacter() {
        const Folder folder;
        const Driver driver(
            {folder.write("sky.hdr", radianceFile(1, 1, "\x80\x40\x20\x80")), save(folder, armPlan().build())});
        QCOMPARE(driver.editor.panorama.file().filename(), "sky.hdr");
        QCOMPARE(driver.editor.workspace().character.filename(), "rig.glb");
    }

    static void aVrmHasExpressionsAndSprings() {
        const Folder folder;
        const Driver driver({folder.write("avatar.vrm", avatarFile().glb())});
        driver.showTab("Morphs");
        driver.find<QSlider>("face blink").setValue(50);
        CHECK_NEAR(driver.editor.pose().local.morphWeights[0], 0.4);
        driver.trigger("Undo");
        QCOMPARE(driver.find<QSlider>("face blink").value(), 0);

        const auto tip = [&] {
            return originOf(must(modelTransform(driver.editor.character().skeleton(), driver.editor.pose(), "tip")));
        };
        QVERIFY(tip().y < 0.8F);
        driver.trigger("Spring Bones");
        CHECK_NEAR(tip().y, 1);
    }

    static void aVariantIsChosenOnTheMeshesTab() {
        GltfBuilder file;
        file.set("materials", R"([{"pbrMetallicRoughness": {"baseColorFactor": [0, 1, 0, 1], "metallicFactor": 0}}])");
        file.set("extensions", R"({"KHR_materials_variants": {"variants": [{"name": "Forest"}]}})");
        file.set("meshes/0/primitives/0/extensions",
                 R"({"KHR_materials_variants": {"mappings": [{"material": 0, "variants": [0]}]}})");
        const Folder folder;
        const Driver driver({folder.write("shoe.glb", file.glb())});
        const glm::vec2 pixel = must(driver.viewport().projection().toPixel({0.3F, 0.3F, 0}));
        const QPoint place = QPointF(pixel.x, pixel.y).toPoint();
        QVERIFY(!hasHue(driver.screenshot(), place, {0, 1, 0, 1}));
        driver.choose("Variant", "Forest");
        QCOMPARE(driver.editor.workspace().variant, "Forest");
        QVERIFY(hasHue(driver.screenshot(), place, {0, 1, 0, 1}));
    }

    static void backgroundJobsDrawWithQtsContexts() {
        const Driver driver;
        QCOMPARE(QSurfaceFormat::defaultFormat().renderableType(), QSurfaceFormat::OpenGL);
        QVERIFY(std::async(std::launch::async, [makeRenderer = offscreenSource()] {
                    const auto renderer = must(makeRenderer());
                    const Image image = must(renderer->draw({}, {}, {4, 4}, {.look = {.backdrop = Backdrop::white}}));
                    return QOpenGLContext::currentContext() != nullptr && image.rgba[0] == 0xF6;
                }).get());
    }
};

const Suite lightingSuite = suiteOf<LightingTest>("lighting");

} // namespace
} // namespace rigscope::test

#include "lighting_test.moc"
