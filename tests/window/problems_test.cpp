#include "engine/view/colors.h"
#include "tests/support/driver.h"

#include <QPlainTextEdit>

namespace rigscope::test {
namespace {

class ProblemsTest : public QObject {
    Q_OBJECT

private slots:
    static void aFindingLeadsToItsPlaceAndCanBeMuted() {
        const Folder folder;
        RigPlan plan = bipedPlan();
        plan.clips[0].second.push_back(turns(plan["head"], {0}, {aboutZ(0)}));
        plan.clips.push_back(
            {"Flinch",
             {turns(plan["upperarm.l"], {0}, {aboutZ(0)}),
              turns(plan["head"], {0, 0.5F, 0.52F, 1}, {aboutZ(0), aboutZ(0), aboutZ(170), aboutZ(170)})}});
        Model model = plan.build();
        for (std::size_t vertex = 0; vertex < 3; ++vertex)
            model.meshes[0].primitives[0].influences[4 * vertex].weight = 0.5F;
        const Driver driver({save(folder, model)});
        driver.press(Qt::Key_P);
        QCOMPARE(driver.rows("problems").size(), 2);
        driver.clickRow("problems", "rotates 170 degrees");
        QVERIFY(driver.selectedBone() == "head" && driver.editor.playback.clip()->name() == "Flinch");
        QVERIFY(driver.editor.playback.time() == 0.5 && !driver.editor.playback.isPlaying());

        const QPoint onHips = driver.pixelOf("hips") + QPoint(8, -8);
        QVERIFY(!hasHue(driver.screenshot(), onHips, colors::wrong));
        driver.clickRow("problems", "do not sum to 1");
        QVERIFY(hasHue(driver.screenshot(), onHips, colors::wrong));
        driver.clickButton("Mute");
        QCOMPARE(driver.rows("problems").size(), 1);
        driver.trigger("Undo");
        QCOMPARE(driver.rows("problems").size(), 2);
    }

    static void requiredBonesAreTypedOrLoaded() {
        const Folder folder;
        const Driver driver;
        driver.trigger("Required Bones");
        driver.type("requiredBones", "head\ntail");
        driver.clickButton("Load…");
        driver.chooseFile(folder.write("bones.txt", "\xEF\xBB\xBFwing.l\r\n"));
        driver.clickButton("OK");
        QCOMPARE(driver.editor.workspace().requiredBones, std::vector<std::string>({"head", "tail", "wing.l"}));
        QCOMPARE(driver.rows("problems").first(), "Missing bone (2)");
    }

    static void anEngineChangesTheFindingsAndThePreview() {
        const Driver driver;
        driver.trigger("Check for raylib");
        CHECK_CONTAINS(driver.rows("problems").join("").toStdString(), "raylib does not play morph weights");
        driver.trigger("three.js");
        QVERIFY(driver.rows("bones").contains("handr") && !driver.rows("bones").contains("hand.r"));
        driver.clickRow("clips", "Run");
        driver.press(Qt::Key_Home);
        driver.trigger("As authored");
        driver.trigger("1 influence");
        std::ignore = driver.screenshot();
        const Figure& figure = driver.viewport().picture().frame.figures[0];
        QCOMPARE(figure.model->meshes[0].primitives[1].influencesPerVertex, 1);
        QVERIFY(figure.paint && std::ranges::max(figure.paint->values[0][1]) > 0.1F &&
                std::ranges::max(figure.paint->values[0][0]) == 0);
    }
};

const Suite problemsSuite = suiteOf<ProblemsTest>("problems");

} // namespace
} // namespace rigscope::test

#include "problems_test.moc"
