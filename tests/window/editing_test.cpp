#include "engine/capture/portrait.h"
#include "engine/workspace/workspace_file.h"
#include "tests/commands/program.h"
#include "tests/support/driver.h"
#include "widgets/document/edit_actions.h"
#include "widgets/document/saving.h"

#include <QListWidget>
#include <QSignalSpy>
#include <QSlider>

namespace rigscope::test {
namespace {

glm::vec3 shownBone(const Driver& driver, double time, std::string_view bone) {
    return originOf(must(modelTransform(driver.editor.character().skeleton(), driver.editor.poseAt(time), bone)));
}

/// How far the nodes that the pose command prints are from where the window has them.
double gapToCommand(const Driver& driver, const Folder& folder, const QString& options, double time) {
    must(writeWorkspace(driver.editor.workspaceToSave(), folder / "now.rigscope"));
    const QJsonArray nodes =
        run(folder, QString("pose now.rigscope --json --time %1 %2").arg(time).arg(options)).json()["nodes"].toArray();
    const Pose shown = driver.editor.poseAt(time);
    double widest = std::cmp_equal(nodes.size(), shown.model.size()) ? 0 : 1e9;
    for (int node = 0; node < nodes.size(); ++node)
        for (int i = 0; i < 16; ++i)
            widest = std::max(widest, gap(nodes[node]["world"][i].toDouble(), shown.model[node][i / 4][i % 4]));
    return widest;
}

class EditingTest : public QObject {
    Q_OBJECT

private slots:
    static void aCycleIsCutHeldInPlaceRenamedAndExported() {
        const Folder folder;
        Driver driver({save(folder, strollPlan().build())});
        driver.clickRow("clips", "Stroll");
        driver.editor.playback.setPlaying(false);
        driver.editor.playback.seek(1);
        driver.press(Qt::Key_I);
        driver.press(Qt::Key_N, Qt::ControlModifier);
        driver.press(Qt::Key_P, Qt::ShiftModifier);
        driver.press(Qt::Key_F2);
        driver.type("newName", "Walk\n");
        QCOMPARE(driver.editor.playback.clip()->name(), "Walk");
        driver.press(Qt::Key_E, Qt::ControlModifier);
        driver.clickButton("Export…");
        driver.chooseFile(folder / "out.glb");

        const Model written = must(loadModel(folder / "out.glb"));
        const Clip* walk = written.clips.at(must(written.clips.find("Walk")));
        QCOMPARE(walk->duration(), 1);
        CHECK_NEAR(positionOf(written.skeleton, walk, 0.25, "hips"), glm::vec3(0.05F, 1, 1.5F));
        CHECK_NEAR(positionOf(written.skeleton, walk, 1, "hips"), glm::vec3(0, 1, 1.5F));
    }

    static void editsAreUndoneSavedAndAppliedAgainAfterAReload() {
        const Folder folder;
        RigPlan plan = strollPlan();
        Driver driver({save(folder, plan.build())});
        driver.clickRow("clips", "Stroll");
        driver.press(Qt::Key_F2);
        driver.type("newName", "Amble\n");
        driver.showTab("Motion");
        driver.clickButton("In Place");
        driver.clickRow("bones", "hips");
        driver.trigger("Add Socket");
        driver.find<QTreeView>("bones").setFocus();
        driver.press(Qt::Key_F2);
        driver.type("newName", "pelvis\n");
        QVERIFY(driver.selectedBone() == "pelvis" && driver.editor.workspace().attachments.at(0).bone == "pelvis");

        plan.clips[1].second[0] = moves(plan["hips"], {0, 2}, {{0, 1, 0}, {0, 2, 9}});
        std::swap(plan.clips[0], plan.clips[1]);
        save(folder, plan.build());
        driver.waitUntil([&] { return driver.rows("clips") == QStringList({"Amble", "Wave"}); });
        CHECK_NEAR(shownBone(driver, 2, "pelvis"), glm::vec3(0, 2, 0));
        QVERIFY(saveWorkspace(driver.editor, folder / "a.rigscope"));

        for (int step = 0; step < 4; ++step) driver.trigger("Undo");
        QCOMPARE(driver.rows("clips"), QStringList({"Stroll", "Wave"}));
        CHECK_NEAR(shownBone(driver, 2, "hips"), glm::vec3(0, 2, 9));
        const Driver reopened({folder / "a.rigscope"});
        QCOMPARE(reopened.editor.playback.clip()->name(), "Amble");
        CHECK_NEAR(shownBone(reopened, 2, "pelvis"), glm::vec3(0, 2, 0));
    }

    static void renamesInQuickSuccessionAllArrive() {
        const Folder folder;
        Driver driver({save(folder, strollPlan().build())});
        Editor& editor = driver.editor;
        driver.clickRow("clips", "Stroll");
        driver.press(Qt::Key_N, Qt::ControlModifier);
        editor.document.edit("Attach", [](Workspace& w) { w.attachments = {{"head"}}; });
        for (const char* name : {"B", "C"}) {
            renameBone(editor, strollPlan()["head"], name);
            renameClip(editor, editor.playback.clipRef(), name);
        }
        setInPlace(editor, true);
        driver.settle();
        QVERIFY(editor.workspace().attachments[0].bone == "C" && editor.playback.clip()->name() == "C");
        CHECK_NEAR(shownBone(driver, 2, "C"), glm::vec3(0, 2, 0));
        editor.document.edit("Play Once", [](Workspace& w) { w.sequences[0].wrap = Wrap::once; });
        driver.settle();
        QCOMPARE(editor.playback.wrap(), Wrap::once);
    }

    static void aNameThatIsTakenIsRefused() {
        const Folder folder;
        const Driver driver({save(folder, strollPlan().build())});
        driver.press(Qt::Key_F2);
        driver.type("newName", "Stroll\n");
        CHECK_CONTAINS(driver.notices(), "another clip is named 'Stroll'");
        driver.clickRow("bones", "head");
        driver.trigger("Rename Bone");
        driver.type("newName", "hips\n");
        CHECK_CONTAINS(driver.notices(), "another node is named 'hips'");
        QVERIFY(!driver.editor.document.isModified());
    }

    static void draggingTheSwayKeepsTheSelectionThePlayheadAndOtherThumbnails() {
        const Folder folder;
        Driver driver({save(folder, strollPlan().build())});
        Editor& editor = driver.editor;
        driver.trigger("Clip Thumbnails");
        driver.clickRow("clips", "Stroll");
        driver.trigger("In Place");
        driver.clickRow("bones", "head");
        driver.showTab("Motion");
        editor.playback.setPlaying(false);
        editor.playback.seek(0.25);
        driver.waitUntil([&] {
            return !editor.thumbnails.of(0).isNull() && !editor.thumbnails.of(1).isNull() &&
                   !editor.thumbnails.isBusy();
        });

        const QSignalSpy selections(&editor.selection, &Selection::nodeChanged);
        const QSignalSpy clipChanges(&editor.playback, &Playback::clipChanged);
        const QSignalSpy resets(driver.find<QTreeView>("clips").model(), &QAbstractItemModel::modelReset);
        const QSignalSpy redrawn(&editor.thumbnails, &ClipThumbnails::ready);
        auto& sway = driver.find<QSlider>("Sway");
        sway.setSliderDown(true);
        for (const int percent : {90, 70, 40}) {
            sway.setValue(percent);
            driver.settle();
        }
        sway.setSliderDown(false);
        driver.waitUntil(
            [&] { return !editor.thumbnails.of(0).isNull() && !redrawn.empty() && !editor.thumbnails.isBusy(); });
        QVERIFY(selections.empty() && clipChanges.empty() && resets.empty() && editor.playback.time() == 0.25);
        for (const QList<QVariant>& clip : redrawn) QCOMPARE(clip[0], 1);
        CHECK_NEAR(shownBone(driver, 0.25, "hips"), glm::vec3(0.02F, 1, 0));
        QCOMPARE(editor.document.history().count(), 2);
    }

    static void theWindowTheCommandsRecordingsAndThumbnailsAgree() {
        const Folder folder;
        Driver driver({save(folder, strollPlan().build())});
        Editor& editor = driver.editor;
        driver.clickRow("clips", "Stroll");
        driver.trigger("In Place");
        // The thigh is furthest from its start at the end.
        QVERIFY(thumbnailPose(editor.document.scene(), 1).model == editor.poseAt(2).model);
        editor.document.edit("Pose", [](Workspace& w) { w.posedBones["spine"].rotation = aboutZ(20); });
        CHECK_NEAR(gapToCommand(driver, folder, "--clip Stroll", 0.7), 0);
        QVERIFY(gapToCommand(driver, folder, "--clip Wave", 0.7) > 0.1);
        driver.trigger("Root Motion: All pinned in place");
        CHECK_NEAR(gapToCommand(driver, folder, "--clip Stroll", 0.7), 0);

        driver.trigger("Mix Blend");
        CHECK_NEAR(gapToCommand(driver, folder, "--workspace-blend", 0.7), 0);
        driver.press(Qt::Key_R, Qt::ControlModifier);
        driver.choose("recordFormat", "PNG sequence");
        driver.choose("recordFraming", "As in the viewport");
        editor.playback.setSpeed(15);
        driver.clickButton("Save…");
        driver.chooseFile(folder / "window.png");
        QCOMPARE(
            run(folder, "render now.rigscope --workspace-blend --sequence --frames 3 --size 480x480 -o command.png")
                .exitCode,
            0);
        QVERIFY(QImage((folder / "window_0002.png").c_str()) != QImage((folder / "window_0001.png").c_str()));
        QCOMPARE(QImage((folder / "window_0002.png").c_str()), QImage((folder / "command_0002.png").c_str()));
    }

    static void anExportSetUpBeforeAReloadWritesTheClipsThatWereTicked() {
        const Folder folder;
        RigPlan plan = armPlan();
        const Driver driver({save(folder, plan.build())});
        driver.press(Qt::Key_E, Qt::ControlModifier);
        driver.find<QListWidget>("exportedClips").item(1)->setCheckState(Qt::Unchecked);
        std::swap(plan.clips[0], plan.clips[1]);
        save(folder, plan.build());
        driver.waitUntil([&] { return driver.rows("clips").front() == "Rise"; });
        driver.clickButton("Export…");
        driver.chooseFile(folder / "out.glb");
        const Model written = must(loadModel(folder / "out.glb"));
        QCOMPARE(written.clips.names(), std::vector<std::string>{"Bend"});
        CHECK_NEAR(positionOf(written.skeleton, written.clips.at(0), 1, "hand"), glm::vec3(1, 1, 0));
    }
};

const Suite editingSuite = suiteOf<EditingTest>("editing");

} // namespace
} // namespace rigscope::test

#include "editing_test.moc"
