#include "engine/io/load.h"
#include "tests/engine/rig/retarget_fixtures.h"
#include "tests/support/driver.h"
#include "widgets/document/sample_files.h"
#include "widgets/modes/retarget/body_diagram.h"

namespace rigscope::test {
namespace {

glm::vec3 placeOfBone(const Driver& driver, std::string_view bone) {
    return originOf(must(modelTransform(driver.editor.character().skeleton(), driver.editor.pose(), bone)));
}

/// From one bone to another, as one of the viewport's figures is drawn.
glm::vec3 drawnDirection(const Driver& driver, std::size_t figure, std::string_view from, std::string_view to) {
    std::ignore = driver.screenshot();
    const Figure& drawn = driver.viewport().picture().frame.figures.at(figure);
    const auto at = [&](std::string_view bone) {
        return originOf(drawn.world * must(modelTransform(drawn.model->skeleton, drawn.pose, bone)));
    };
    return glm::normalize(at(to) - at(from));
}

void clickRole(const Driver& driver, const char* diagram, Role role) {
    auto& figure = driver.find<BodyDiagram>(diagram);
    QTest::mouseClick(&figure, Qt::LeftButton, {}, figure.placeOf(role).toPoint());
}

void clickBone(const Driver& driver, std::string_view bone, std::size_t figure) {
    QTest::mouseClick(&driver.viewport(), Qt::LeftButton, {}, driver.pixelOf(bone, figure));
    driver.settle();
}

void pauseAt(Driver& driver, const char* clip, double time) {
    driver.clickRow("clips", clip);
    driver.editor.playback.pauseAt(time);
}

class RetargetModeTest : public QObject {
    Q_OBJECT

private slots:
    static void aDroppedFileOfAnotherRigIsRetargetedAndOneThatFitsIsNot() {
        const SampleFiles sample = sampleFiles();
        Driver driver({sample.brute});
        driver.drop({sample.mannequin}, driver.viewport(), {30, 30});
        CHECK_CONTAINS(driver.notices(), "mannequin.glb is retargeted");
        QVERIFY(driver.rows("clips").contains("mannequin.glb  retargeted"));
        pauseAt(driver, "Wave", 0.6);
        QVERIFY(placeOfBone(driver, "hand_r").y > placeOfBone(driver, "upperarm_r").y);
        driver.clickButton("Bind by Name");
        QVERIFY(!driver.editor.character().sources[1].retargeter);
        driver.trigger("Undo");
        QVERIFY(driver.editor.character().sources[1].retargeter);

        const Driver withProp({sample.brute, sample.mannequin, sample.sword});
        for (const char* said : {"is retargeted", "Left out"}) CHECK_CONTAINS(withProp.notices(), said);
        const Driver fitting({sample.mannequin, sample.rightFirstClips});
        QVERIFY(!fitting.editor.workspace().clipFiles.at(0).retargets);
    }

    static void armsInsideTheBodyAreReportedAndClearedWithOneClick() {
        const Folder folder;
        Driver driver({save(folder, people::Person{.girth = 0.28F}.model())});
        const people::Person slim{.axesSeed = 1, .isNameless = true};
        driver.drop({save(folder, slim.model(people::holding(people::armsLowered(90))))}, driver.viewport(), {30, 30});
        driver.waitUntil([&] { return driver.notices().find("the arms go through") != std::string::npos; });
        CHECK_CONTAINS(driver.notices(), "is retargeted");
        pauseAt(driver, "Motion", 0);
        CHECK_WITHIN(placeOfBone(driver, "LeftForeArm").x, 0.18, 1e-3);
        driver.clickButton("Keep Arms Clear");
        CHECK_WITHIN(placeOfBone(driver, "LeftForeArm").x, 0.3, 0.02);
    }

    static void aTakeThatIsOpenedWithACharacterPlaysInPlaceOfItsIdle() {
        const Folder folder;
        const people::Person actor{.hasMesh = false};
        const Driver driver({sampleFiles().mannequin, save(folder, actor.model(people::walk))});
        QCOMPARE(driver.editor.playback.clip()->name(), "Motion");
        QVERIFY(!driver.editor.document.isModified());
    }

    static void sourceAndResultPlayInStepAlsoAsASubclip() {
        Driver driver;
        driver.trigger("Show the Retargeting Example");
        pauseAt(driver, "Wave", 0.3);
        driver.press(Qt::Key_I);
        driver.press(Qt::Key_N, Qt::ControlModifier);
        driver.editor.playback.seek(0.25);
        const glm::vec3 forearm = drawnDirection(driver, 1, "forearm.r", "hand.r");
        CHECK_WITHIN(drawnDirection(driver, 0, "lowerarm_r", "hand_r"), forearm, 0.05);
        pauseAt(driver, "Wave", 0.55);
        CHECK_WITHIN(drawnDirection(driver, 1, "forearm.r", "hand.r"), forearm, 1e-3);
    }

    static void aRoleIsChangedByClickingABoneAndTheMapIsSavedAndLoaded() {
        const Folder folder;
        Driver driver;
        driver.trigger("Show the Retargeting Example");
        pauseAt(driver, "Idle", 0);
        clickRole(driver, "characterRoles", Role::head);
        QCOMPARE(driver.selectedBone(), "head");
        driver.clickButton("Pick");
        driver.clickRow("bones", "neck_01");
        QVERIFY(driver.editor.workspace().characterSide.roles == RoleMap({{"head", "neck_01"}}));
        clickRole(driver, "sourceRoles", Role::leftHand);
        driver.clickButton("Pick");
        clickBone(driver, "forearm.l", 1);
        QCOMPARE(driver.editor.workspace().clipFiles[0].retargeting.source.roles.at("leftHand"), "forearm.l");

        const Workspace byHand = driver.editor.workspace();
        driver.trigger("Save Map");
        driver.chooseFile(folder / "a.rigmap");
        for (int step = 0; step < 2; ++step) driver.trigger("Undo");
        QVERIFY(driver.editor.workspace().characterSide.roles.empty());
        driver.trigger("Load Map");
        driver.chooseFile(folder / "a.rigmap");
        QVERIFY(driver.editor.workspace() == byHand);
    }

    static void eachClipsQualityIsListed() {
        const Driver driver;
        driver.trigger("Show the Retargeting Example");
        driver.find<QTabWidget>("retargetTabs").setCurrentIndex(1);
        driver.waitUntil([&] {
            return driver.rows("quality") == QStringList({"Idle", "Walk", "Run", "Jump", "Wave"});
        });
        const QAbstractItemModel& table = *driver.find<QTreeView>("quality").model();
        const auto floorInRun = [&] { return table.index(2, 4).data().toString(); };
        const QString grounded = floorInRun();
        driver.clickButton("Rotations Only");
        driver.waitUntil([&] { return floorInRun() != grounded; });
    }

    static void theReferencePoseIsShownAndCorrected() {
        Driver driver;
        driver.trigger("Show the Retargeting Example");
        pauseAt(driver, "Idle", 0);
        const glm::vec3 before = placeOfBone(driver, "hand_l");
        driver.find<QTabWidget>("retargetTabs").setCurrentIndex(2);
        CHECK_WITHIN(drawnDirection(driver, 0, "upperarm_l", "hand_l"), glm::vec3(1, 0, 0), 0.05);
        driver.clickRow("bones", "upperarm_l");
        std::ignore = driver.screenshot();
        must(driver.viewport().stage().gizmoTarget({})).apply({.rotation = aboutZ(30)});
        driver.settle();
        CHECK_WITHIN(glm::degrees(std::acos(drawnDirection(driver, 0, "upperarm_l", "hand_l").x)), 30, 3);
        QVERIFY(gap(placeOfBone(driver, "hand_l"), before) > 0.05);
        driver.trigger("Reset the Character's Reference");
        CHECK_NEAR(placeOfBone(driver, "hand_l"), before);
    }

    static void chainsRetargetRigsThatAreNoHumanoids() {
        const Folder folder;
        RigPlan longer = wormPlan("long", 5);
        longer.clips.clear();
        Driver driver({save(folder, longer.build("long.glb")), save(folder, wormPlan("short", 3).build("short.glb"))});
        driver.trigger("Retarget Mode");
        driver.trigger("Retarget");
        CHECK_CONTAINS(driver.find<QLabel>("retargetStatus").text().toStdString(), "cannot be retargeted");
        QCOMPARE(withId(driver.editor.problems.findings(), "retarget-failed").size(), 1);
        driver.trigger("Add Chain");
        pauseAt(driver, "Curl", 1);
        CHECK_WITHIN(placeOfBone(driver, "long4"), glm::vec3(0, 1, 0), 1e-3);
    }

    static void aCharacterThatFacesAwayOpensFacingTheCamera() {
        const Folder folder;
        Model turned = must(loadModel(sampleFiles().brute));
        std::vector<Node> nodes(turned.skeleton.nodes().begin(), turned.skeleton.nodes().end());
        for (Node& node : nodes)
            if (node.parent == noNode)
                node.rest = decompose(toMatrix({.rotation = {0, 0, 1, 0}}) * toMatrix(node.rest));
        turned.skeleton =
            must(Skeleton::create(nodes, {turned.skeleton.skins().begin(), turned.skeleton.skins().end()}));
        turned.file = "turned.glb";
        const Driver driver({save(folder, turned)});
        QVERIFY(driver.editor.view.camera().eye().z < 0);
        driver.press(Qt::Key_1);
        QVERIFY(driver.pixelOf("hand_l").x() > driver.pixelOf("hand_r").x());
    }

    static void theSecondHandHoldsThePropAndTheHeadLooksAtItsTarget() {
        Driver driver;
        driver.trigger("Show the Attachment Example");
        pauseAt(driver, "Run", 0.1);
        driver.editor.document.edit("Hold in Front", [](Workspace& w) {
            w.attachments[0] = {"chest", w.attachments[0].file, {{0, 0, 0.3F}}};
        });
        driver.trigger("Second Hand");
        const Attachment& sword = driver.editor.workspace().attachments[0];
        const glm::mat4 prop = must(attachmentWorld(driver.editor.character().skeleton(), driver.editor.pose(), sword));
        CHECK_WITHIN(placeOfBone(driver, "hand.l"), transformPoint(prop, must(sword.secondHand)), 1e-3);

        driver.trigger("Look At");
        const glm::mat4 head = must(modelTransform(driver.editor.character().skeleton(), driver.editor.pose(), "head"));
        CHECK_WITHIN(glm::vec3(head[2]), glm::normalize(must(driver.editor.workspace().lookAt) - originOf(head)), 1e-2);
    }
};

const Suite retargetModeSuite = suiteOf<RetargetModeTest>("retarget_mode");

} // namespace
} // namespace rigscope::test

#include "retarget_mode_test.moc"
