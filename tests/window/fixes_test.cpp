#include "engine/inspect/motion.h"
#include "engine/workspace/workspace_edits.h"
#include "resources/sample/sample.h"
#include "tests/support/driver.h"
#include "tests/support/faulty_rig.h"
#include "tests/support/takes.h"
#include "widgets/document/fix_actions.h"
#include "widgets/models/problem_model.h"

#include <QDialog>
#include <QListWidget>

namespace rigscope::test {
namespace {

void clickFixOf(const Driver& driver, const QString& id) {
    driver.trigger("Show Problems");
    auto& list = driver.find<QTreeView>("problems");
    driver.type("Filter problems", id);
    const QModelIndex button = list.model()->index(0, ProblemModel::fixColumn);
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualRect(button).center());
    driver.settle();
}

QStringList listedIn(const Driver& driver, const QString& name) {
    QStringList texts;
    const auto& list = driver.find<QListWidget>(name);
    for (int row = 0; row < list.count(); ++row) texts << list.item(row)->text();
    return texts;
}

void pressEnterInDialog(const Driver& driver, const QString& focused) {
    auto& widget = driver.find<QWidget>(focused);
    widget.setFocus();
    QTest::keyClick(&widget, Qt::Key_Return);
    driver.settle();
}

class FixesTest : public QObject {
    Q_OBJECT

private slots:
    static void aFixThatMovesVerticesTooFarCanBeAppliedAnyway() {
        Driver driver;
        const float height = driver.editor.character().restBounds.size().y;
        makeFixes(driver.editor, {{.title = "Double", .ofModel = {Rescale{2}}}});
        driver.settle();
        CHECK_CONTAINS(driver.notices(), "Double was not applied");
        CHECK_WITHIN(driver.editor.character().restBounds.size().y, height, 1e-4);
        driver.clickButton("Apply Anyway");
        CHECK_WITHIN(driver.editor.character().restBounds.size().y, 2 * height, 1e-3);
    }

    static void aTakeBecomesASeamlessWalkInPlaceOnAnotherCharacter() {
        const Folder folder;
        Driver driver({save(folder, sample::brute())});
        Model take = mocapTake();
        take.instances.clear();
        driver.drop({save(folder, take)}, driver.viewport(), {100, 100});
        driver.press(Qt::Key_L, Qt::ShiftModifier);
        QCOMPARE(listedIn(driver, "edits"), (QStringList{"Find Best Loop", "Reposition", "Close Loop", "In Place"}));
        driver.press(Qt::Key_F2);
        driver.type("newName", "Walk\n");
        driver.press(Qt::Key_E, Qt::ControlModifier);
        pressEnterInDialog(driver, "exportedClips");
        driver.chooseFile(folder / "walker.glb");

        const Model walker = must(loadModel(folder / "walker.glb"));
        const Clip& walk = walker.clips[must(walker.clips.find("Walk"))];
        CHECK_WITHIN(walk.duration(), takeCycle, 0.04);
        const std::vector<glm::vec3> first = verticesOf(walker, &walk, 0);
        const std::vector<glm::vec3> last = verticesOf(walker, &walk, walk.duration());
        for (std::size_t vertex = 0; vertex < first.size(); ++vertex) CHECK_WITHIN(last[vertex], first[vertex], 1e-3);
        CHECK_WITHIN(positionOf(walker.skeleton, &walk, 0.5, "pelvis") * glm::vec3(1, 0, 1), glm::vec3(0), 0.1);
        const glm::vec3 ground = measureFootwork(walker.skeleton, walk, restHeight(walker), false).groundVelocity;
        QVERIFY(ground.z < -0.5F && std::abs(ground.x) < 0.05F);
    }

    static void aFindingIsFixedWithOneClickComparedAndUndone() {
        const Folder folder;
        const Driver driver({folder.write("hero.glb", faultyRig(1, {Fault::weightsOffOne}))});
        clickFixOf(driver, "weight-sum");
        QVERIFY(withId(driver.editor.problems.findings(), "weight-sum").empty());
        CHECK_CONTAINS(driver.notices(), "Fixed: Normalize Weights. It moves no vertex.");
        driver.clickButton("Before and After");
        QVERIFY(driver.editor.view.options().beforeAndAfter &&
                !driver.editor.edits.effect()->before.character->model->isRepacked);
        driver.trigger("Undo");
        QCOMPARE(withId(driver.editor.problems.findings(), "weight-sum").size(), 1U);
    }

    static void oneActionMakesItWorkInAnEngineAndSaysSo() {
        const Folder folder;
        const Driver driver(
            {folder.write("hero.glb", faultyRig(2, {Fault::rootWithoutParent, Fault::cubicKeys, Fault::secondSkin}))});
        driver.trigger("Make It Work in raylib");
        CHECK_CONTAINS(driver.find<QLabel>("fixVerdict").text().toStdString(), "raylib plays the clip as authored");
        CHECK_CONTAINS(listedIn(driver, "fixReport").join('\n').toStdString(), "Merge Skins: moves no vertex");
        QVERIFY(driver.editor.problems.verdicts().at(0).clips.at(0).plays == engines::Plays::same);
        driver.clickButton("Close");
        driver.trigger("Undo");
        QVERIFY(driver.editor.workspace().modelEdits.empty() && driver.editor.workspace().clipEdits.empty());
    }

    static void anEditIsAdjustedSwitchedOffCopiedAndRemoved() {
        const Driver driver;
        const auto duration = [&](const char* name) {
            return driver.editor.character().clips[must(driver.editor.character().clips.find(name))].duration();
        };
        driver.clickRow("clips", "Idle");
        driver.trigger("Change Speed");
        driver.type("edit factor", "2\n");
        CHECK_NEAR(duration("Idle"), 2);
        CHECK_CONTAINS(driver.find<QLabel>("editEffect").text().toStdString(), "from 4.00 s to 2.00 s");
        driver.trigger("Copy Edit to Other Clips");
        driver.find<QListWidget>("copiedTo").item(3)->setCheckState(Qt::Checked);
        driver.clickButton("OK");
        CHECK_NEAR(duration("Jump"), 0.8);
        driver.find<QListWidget>("edits").item(0)->setCheckState(Qt::Unchecked);
        driver.settle();
        CHECK_NEAR(duration("Idle"), 4);
        driver.trigger("Remove Edit");
        QVERIFY(listedIn(driver, "edits").empty() && driver.editor.workspace().clipEdits.size() == 1);

        driver.trigger("Reduce Keys");
        auto& plot = driver.find<QWidget>("reductionPlot");
        QVERIFY(plot.isVisible());
        QTest::mouseClick(&plot, Qt::LeftButton, {}, {plot.width() - 1, 50});
        driver.settle();
        QVERIFY(
            findEdit<ReduceKeys>(recipeOf(driver.editor.workspace(), driver.editor.playback.clipRef()))->tolerance >=
            0.01F);
    }

    static void aToolThatCannotWorkSaysWhyAndChangesNothing() {
        const Folder folder;
        const Driver driver({save(folder, armPlan().build())});
        driver.trigger("Lock Feet");
        CHECK_CONTAINS(driver.notices(), "no leg of thigh, shin and foot");
        QVERIFY(!driver.editor.document.isModified());
    }

    static void bonesAreRenamedResizedAndGivenASocketWithATrail() {
        const Driver driver;
        const auto has = [&](const char* bone) { return driver.editor.character().skeleton().find(bone).has_value(); };
        driver.trigger("Rename Bones");
        driver.choose("boneConvention", "Mixamo");
        driver.clickButton("OK");
        QVERIFY(has("mixamorig:LeftForeArm"));
        driver.trigger("Rename Bones");
        driver.type("findInNames", "^mixamorig:(Left|Right)?");
        // That would give both arms one name.
        QVERIFY(listedIn(driver, "newNames").empty());
        driver.type("findInNames", "^mixamorig:");
        driver.clickButton("OK");
        QVERIFY(has("LeftForeArm") && !has("forearm.l"));

        driver.trigger("Set Scale");
        driver.type("edit height", "3\n");
        CHECK_WITHIN(driver.editor.character().restBounds.size().y, 3, 1e-3);

        driver.clickRow("bones", "RightHand");
        driver.trigger("Add Socket");
        driver.type("Socket Name", "tip\n");
        driver.trigger("Socket Trail");
        QVERIFY(driver.editor.workspace().motion.trails == std::set<std::string>{"tip"});
        driver.trigger("Export GLB");
        CHECK_CONTAINS(driver.find<QLabel>("exportIncludes").text().toStdString(), "1 socket");
        driver.clickButton("Animation only");
        CHECK_CONTAINS(driver.find<QLabel>("exportLeavesOut").text().toStdString(), "meshes");
    }

    static void aBlendIsBakedIntoAClip() {
        const Driver driver;
        driver.trigger("Mix Blend");
        driver.trigger("Bake to Clip");
        QCOMPARE(driver.editor.playback.clip()->name(), "Blend 1");
        CHECK_NEAR(driver.editor.playback.duration(), (32.0 + 22) / 2 / 30);
    }
};

const Suite fixesSuite = suiteOf<FixesTest>("fixes");

} // namespace
} // namespace rigscope::test

#include "fixes_test.moc"
