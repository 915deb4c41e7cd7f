// A lead artist's daily questions, asked of the sample.

#include "engine/core/files.h"
#include "engine/io/encode_glb.h"
#include "engine/io/image_codec.h"
#include "engine/scene/export.h"
#include "engine/view/colors.h"
#include "tests/support/driver.h"
#include "tests/support/gltf_builder.h"
#include "tests/support/revised_sample.h"
#include "widgets/row_styles.h"
#include "widgets/viewport/vertex_card.h"

#include <QDialog>
#include <QHeaderView>

namespace rigscope::test {
namespace {

void hoverAt(const Driver& driver, QPoint pixel) {
    QMouseEvent move(QEvent::MouseMove, pixel, driver.viewport().mapToGlobal(pixel), Qt::NoButton, Qt::NoButton, {});
    QApplication::sendEvent(&driver.viewport(), &move);
}

/// Both lines of the first row under the row at `top`.
std::string firstRowUnder(const QTreeView& list, int top) {
    const QModelIndex row = list.model()->index(0, 0, list.model()->index(top, 0));
    return (row.data().toString() + '\n' + row.data(TwoLineRows::detailRole).toString()).toStdString();
}

void clickButtonUnder(const Driver& driver, const QTreeView& list, int top) {
    const QModelIndex button = list.model()->index(0, 1, list.model()->index(top, 0));
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualRect(button).center());
    driver.settle();
}

class ReviewTest : public QObject {
    Q_OBJECT

private slots:
    static void whichBonePullsThisVertex() {
        const Folder folder;
        Model model = sample::mannequin();
        const Skin& skin = model.skeleton.skins()[0];
        const auto foot = static_cast<std::uint32_t>(
            std::ranges::find(skin.joints, must(model.skeleton.find("foot.l"))) - skin.joints.begin());
        // The vertex on top of the right shoulder gets a quarter of its weight from the left foot.
        Primitive& shell = model.meshes[0].primitives[0];
        const glm::vec3 shoulder = positionOf(model.skeleton, nullptr, 0, "upperarm.r") + glm::vec3(-0.1F, 0.1F, 0);
        const std::ptrdiff_t stray =
            std::ranges::min_element(shell.positions, {}, [&](glm::vec3 at) { return glm::distance(at, shoulder); }) -
            shell.positions.begin();
        shell.influences[2 * stray].weight = 0.75F;
        shell.influences[2 * stray + 1] = {foot, 0.25F};
        const Driver driver({save(folder, model)});
        CHECK_CONTAINS(withId(driver.editor.problems.findings(), "stray-weight").at(0).message, "foot.l");

        driver.clickRow("clips", "Run");
        driver.press(Qt::Key_W, Qt::ShiftModifier);
        QVERIFY(!driver.editor.playback.isPlaying() && driver.editor.view.options().stretch);
        CHECK_CONTAINS(driver.notices(), "is the worst");
        QVERIFY(glm::distance(shell.positions[must(driver.editor.selection.vertex()).vertex], shoulder) < 0.2F);

        driver.press(Qt::Key_R, Qt::ShiftModifier);
        driver.press(Qt::Key_7);
        driver.press(Qt::Key_H);
        std::ignore = driver.screenshot();
        const glm::vec2 place = must(driver.viewport().projection().toPixel(shell.positions[stray]));
        const QPoint pixel = QPointF(place.x, place.y).toPoint();
        hoverAt(driver, pixel);
        const auto* card = dynamic_cast<VertexCard*>(&driver.find<QWidget>("vertexCard"));
        QVERIFY(card->isVisible());
        QCOMPARE(card->lines().mid(1), QStringList({"upperarm.r 0.750", "foot.l 0.250"}));
        QTest::mouseClick(&driver.viewport(), Qt::LeftButton, {}, pixel);
        QCOMPARE(driver.rows("vertexBones"), QStringList({"upperarm.r", "foot.l"}));
        driver.clickRow("vertexBones", "foot.l");
        QCOMPARE(driver.selectedBone(), "foot.l");
        std::ignore = driver.screenshot();
        QCOMPARE(must(driver.viewport().picture().scale).marks.back(), "1");

        driver.press(Qt::Key_5, Qt::AltModifier);
        QVERIFY(!driver.editor.view.options().weights);
    }

    static void whichTextureIsThis() {
        const Folder folder;
        Model model = sample::mannequin();
        Image paint{64, 32};
        for (int pixel = 0; pixel < 64 * 32; ++pixel) paint.rgba.insert(paint.rgba.end(), {200, 30, 0, 255});
        model.images = {std::make_shared<const Image>(paint)};
        model.materials[0].texture(TextureRole::baseColor).image = 0;
        Primitive& shell = model.meshes[0].primitives[0];
        shell.uvSets = {std::vector<glm::vec2>(shell.positions.size())};
        const Driver driver({save(folder, model)});
        driver.press(Qt::Key_Space);
        QTest::mouseClick(&driver.viewport(), Qt::LeftButton, {}, driver.pixelOf("chest"));

        const auto& materials = driver.find<QTreeView>("materials");
        QCOMPARE(materials.currentIndex().data(), "Shell");
        CHECK_CONTAINS(firstRowUnder(materials, 0), "Base colour");
        // 2,731 pixels with the mipmaps.
        CHECK_CONTAINS(firstRowUnder(materials, 0), "64 × 32, RGB, 10.7 KiB");
        clickButtonUnder(driver, materials, 0);
        auto& canvas = driver.find<QWidget>("texture");
        QCOMPARE(canvas.grab().toImage().pixelColor(canvas.rect().center()), QColor(200, 30, 0));
        driver.clickButton("G");
        QCOMPARE(canvas.grab().toImage().pixelColor(canvas.rect().center()), QColor(30, 30, 30));
        canvas.window()->close();

        driver.clickButton("Set Budget…");
        driver.type("materials", "4\n");
        QCOMPARE(driver.find<QLabel>("Materials Total").text(), "5 / 4");
        QCOMPARE(withId(driver.editor.problems.findings(), "over-budget").size(), 1);
    }

    static void aMissingTextureIsLocatedAndThenExported() {
        const Folder folder;
        GltfBuilder file;
        file.set("meshes/0/primitives/0/attributes/TEXCOORD_0",
                 QByteArray::number(file.floats({0, 0, 1, 0, 0, 1}, "VEC2")));
        file.set("images", R"([{"uri": "gone/skin.png"}])").set("textures", R"([{"source": 0}])");
        file.set("materials", R"([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}])");
        const Driver driver({folder.write("hero.gltf", file.set("meshes/0/primitives/0/material", "0").gltf())});
        const auto& materials = driver.find<QTreeView>("materials");
        CHECK_CONTAINS(firstRowUnder(materials, 0), "skin.png\nThe file is missing");

        const std::string png = encodePng({2, 1, {0, 0, 0, 255, 9, 9, 9, 128}});
        clickButtonUnder(driver, materials, 0);
        driver.chooseFile(folder.write("found.png", png));
        driver.waitUntil([&] { return driver.editor.character().model->images[0] != nullptr; });
        CHECK_CONTAINS(firstRowUnder(materials, 0), "found.png\n2 × 1, grey and alpha");
        QVERIFY(driver.editor.problems.findings().empty());
        must(exportGlb(driver.editor.document.scene(), {}, folder / "out.glb"));
        QVERIFY(must(readFile(folder / "out.glb")).find(png) != std::string::npos);
    }

    static void whatChangedSinceYesterday() {
        const Folder folder;
        const Driver driver({save(folder, sample::mannequin())});
        must(writeFileAtomically(folder / "mannequin.glb", must(encodeGlb(revisedMannequin()))));
        const QSize viewport = driver.viewport().size();
        driver.waitUntil([&] { return driver.notices().find("Run") != std::string::npos; });
        QCOMPARE(driver.viewport().size(), viewport);
        driver.clickButton("Show");
        QCOMPARE(driver.rows("changes"),
                 QStringList({"Clips that move differently (1)", "Run", "Meshes that changed (1)", "Eyes"}));

        driver.clickRow("changes", "Run");
        QVERIFY(driver.selectedBone() == "upperarm.l" && driver.editor.playback.clip()->name() == "Run");
        const QPoint apart = driver.pixelOf("hips", 1) - driver.pixelOf("hips");
        QVERIFY(apart.x() < -100);
        driver.press(Qt::Key_V, Qt::ShiftModifier);
        driver.press(Qt::Key_Right);
        QCOMPARE(driver.pixelOf("hand.r", 1), driver.pixelOf("hand.r"));
        QVERIFY((driver.pixelOf("hand.l", 1) - driver.pixelOf("hand.l")).manhattanLength() > 20);
        const Figure& figure = driver.viewport().picture().frame.figures[0];
        const Primitive& shell = figure.model->meshes[0].primitives[0];
        for (std::size_t vertex = 0; vertex < shell.positions.size(); ++vertex)
            if (const float x = shell.positions[vertex].x; std::abs(x) > 0.5F)
                QCOMPARE(figure.paint->values[0][0][vertex] > 0.01F, x > 0);
    }

    static void anOlderFileWithOtherBonesComparesAsFarAsItCan() {
        const Folder folder;
        const Driver driver;
        driver.trigger("Compare with Older Version");
        driver.chooseFile(save(folder, sample::brute()));
        CHECK_CONTAINS(driver.rows("changes").join('\n').toStdString(), "Bones that only the older version has");
        driver.trigger("Compare with Older Version");
        driver.chooseFile(folder.write("cut.glb", "glTF"));
        CHECK_CONTAINS(driver.find<QLabel>("versions").text().toStdString(), "cut.glb");
        QVERIFY(driver.rows("changes").empty() && driver.editor.character().clips.size() >= 5);
    }

    static void whichClipsMustBeRedone() {
        const Folder folder;
        const Driver driver({save(folder, sample::mannequin())});
        driver.press(Qt::Key_O, Qt::ShiftModifier);
        driver.clickRow("clips", "Jump");
        driver.press(Qt::Key_X, Qt::ShiftModifier);
        driver.press(Qt::Key_Home);
        for (int frame = 0; frame < 3; ++frame) driver.press(Qt::Key_Right);
        driver.clickRow("bones", "spine");
        driver.press(Qt::Key_N, Qt::ShiftModifier);
        driver.type("noteText", "Too <b>stiff\n");

        const QHeaderView& header = *driver.find<QTreeView>("clips").header();
        QTest::mouseClick(header.viewport(), Qt::LeftButton, {},
                          {header.sectionViewportPosition(1) + header.sectionSize(1) / 2, header.height() / 2});
        QCOMPARE(driver.rows("clips"), QStringList({"Jump", "Walk", "Run", "Wave", "Idle"}));

        driver.press(Qt::Key_G, Qt::ShiftModifier);
        QCOMPARE(driver.find<QLabel>("marks").text(), "1 OK, 1 to redo, 3 not marked");
        QTest::mouseClick(&driver.viewport(), Qt::LeftButton, {}, driver.pixelOf("hips", 2));
        QCOMPARE(driver.viewport().picture().frame.figures.size(), 5);
        QCOMPARE(driver.editor.playback.clip()->name(), "Run");

        QCOMPARE(driver.rows("notes"), QStringList({"Jump", "Too <b>stiff"}));
        driver.clickRow("notes", "stiff");
        QVERIFY(driver.editor.playback.clip()->name() == "Jump" && driver.selectedBone() == "spine");
        CHECK_NEAR(driver.editor.playback.time(), 0.1);

        driver.trigger("Save Review Report");
        driver.chooseFile(folder / "review.html");
        const std::string page = must(readFile(folder / "review.html"));
        for (const char* part :
             {"Redo (1):</b> Jump", "OK (1):</b> Idle", "Too &#60;b&#62;stiff", "<img width=\"400\""})
            CHECK_CONTAINS(page, part);
    }

    static void aCharacterWithNoClipsGetsARangeOfMotion() {
        const Folder folder;
        const Driver driver({save(folder, sample::brute())});
        driver.trigger("Play Range of Motion");
        QCOMPARE(driver.rows("clips").last(), "Range of Motion");
        QVERIFY(driver.editor.playback.isPlaying() && driver.editor.playback.clip()->duration() > 15);
        driver.trigger("Undo");
        QVERIFY(driver.editor.character().clips.empty());
    }
};

const Suite reviewSuite = suiteOf<ReviewTest>("review");

} // namespace
} // namespace rigscope::test

#include "review_test.moc"
