#include "engine/view/colors.h"
#include "resources/sample/sample.h"
#include "tests/support/driver.h"
#include "widgets/text.h"
#include "widgets/viewport/compass.h"

#include <QSlider>
#include <QTabWidget>

namespace rigscope::test {
namespace {

class NavigationTest : public QObject {
    Q_OBJECT

private slots:
    static void allSixSidesHaveAKeyAndAHandle() {
        const Driver driver;
        const auto towardsCamera = [&] { return driver.editor.view.camera().axes()[2]; };
        for (const auto& [key, axis] : {std::pair(Qt::Key_3, 0), {Qt::Key_7, 1}, {Qt::Key_1, 2}}) {
            const glm::vec3 along = glm::mat3(1)[axis];
            driver.press(key);
            CHECK_NEAR(towardsCamera(), along);
            driver.press(key, Qt::ControlModifier | Qt::AltModifier);
            CHECK_NEAR(towardsCamera(), -along);
            for (const int handle : {axis, axis + 3}) {
                driver.press(Qt::Key_0);
                const glm::vec2 pixel = compassHandlePixel(driver.viewport().projection(), handle);
                QTest::mouseClick(&driver.viewport(), Qt::LeftButton, {}, QPointF(pixel.x, pixel.y).toPoint());
                CHECK_NEAR(towardsCamera(), handle == axis ? along : -along);
            }
        }
    }

    static void zoomKeepsWhatIsUnderThePointer() {
        const Driver driver;
        driver.press(Qt::Key_R, Qt::ShiftModifier);
        const QPoint hand = driver.pixelOf("hand.l");
        const QPoint head = driver.pixelOf("head");
        QWheelEvent wheel(hand, driver.viewport().mapToGlobal(hand), {}, {0, 600}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&driver.viewport(), &wheel);
        QVERIFY((driver.pixelOf("hand.l") - hand).manhattanLength() <= 3);
        QVERIFY(hand.x() - driver.pixelOf("head").x() > 1.5 * (hand.x() - head.x()));
    }

    static void theCameraFollowsABoneAndTheFloorAWalk() {
        const Folder folder;
        RigPlan plan = strollPlan();
        plan.clips = {{"Walk", {moves(plan["hips"], {0, 2}, {{0, 1, 0}, {0, 1, 60}})}}};
        const Driver driver({save(folder, plan.build())});
        driver.press(Qt::Key_Home);
        driver.press(Qt::Key_D);
        const QPoint hips = driver.pixelOf("hips");
        driver.press(Qt::Key_End);
        QVERIFY((driver.pixelOf("hips") - hips).manhattanLength() <= 1);
        const Frame& frame = driver.viewport().picture().frame;
        QVERIFY(std::abs(frame.ground.center.z - 60) < frame.ground.radius);
    }

    static void controlEndAndChosenBonesAndNamespacesHide() {
        const Folder folder;
        RigPlan plan = armPlan();
        plan.nodes.push_back({"rig:hand_end", plan["hand"], {{0.2F, 0, 0}}});
        plan.nodes.push_back({"rig:IK_hand", plan["shoulder"], {{0, 1, 0}}});
        plan.joints.insert(plan.joints.end(), {plan["rig:hand_end"], plan["rig:IK_hand"]});
        Model model = plan.build();
        for (Influence& influence : model.meshes[0].primitives[0].influences)
            influence.joint = std::min(influence.joint, 2U);
        const Driver driver({save(folder, model)});
        const auto lists = [&](const char* bone) { return driver.rows("bones").contains(bone); };
        driver.trigger("Hide Namespaces");
        QVERIFY(lists("hand_end") && lists("IK_hand"));
        driver.trigger("Hide End Bones");
        QVERIFY(lists("hand") && !lists("hand_end") && lists("IK_hand"));
        driver.trigger("Hide Control Bones");
        QVERIFY(!lists("IK_hand"));
        driver.clickRow("bones", "hand");
        driver.press(Qt::Key_H, Qt::ShiftModifier);
        QVERIFY(lists("elbow") && !lists("hand"));
        QVERIFY(!driver.editor.bones.rig().isBone[must(driver.editor.character().skeleton().find("hand"))]);
        driver.press(Qt::Key_H, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(lists("hand"));
    }

    static void oneSliderDrivesAMorphOnAllMeshes() {
        const Folder folder;
        Model model = sample::mannequin();
        std::vector<Node> nodes(model.skeleton.nodes().begin(), model.skeleton.nodes().end());
        nodes.emplace_back(nodes[model.instances[1].node]).name = "Lashes";
        model.instances.push_back({static_cast<int>(nodes.size()) - 1, 1, 0});
        model.skeleton = must(Skeleton::create(nodes, {model.skeleton.skins()[0]}));
        model.clips = {};
        const Driver driver({save(folder, model)});
        driver.showTab("Morphs");
        const QString name = qs(nodes.back().morphs[0].name);
        QCOMPARE(driver.window.findChildren<QSlider*>(name).size(), 1);
        driver.find<QSlider>(name).setValue(50);
        driver.settle();
        QCOMPARE(driver.editor.pose().local.morphWeights, std::vector({0.5F, 0.5F}));
        driver.type("Filter morph targets", "smile");
        QVERIFY(!driver.find<QSlider>(name).isVisible());
    }

    static void namesAreCutWhereTheyAreAlike() {
        const QFontMetrics metrics(QApplication::font());
        const QString cut = elidedAmong("Dualwield_Melee_Attack_Slice",
                                        {"Dualwield_Melee_Attack_Chop", "Dualwield_Melee_Attack_Stab"}, metrics, 130);
        QVERIFY2(cut.endsWith("Slice") && metrics.horizontalAdvance(cut) <= 130, qPrintable(cut));
    }

    static void aSmallWindowKeepsItsLayoutAndListsTenClips() {
        const Folder folder;
        RigPlan plan = armPlan();
        for (const char* name : {"Jump_Idle", "Unarmed_Idle", "a", "b", "c", "d", "e", "f", "g", "h"})
            plan.clips.emplace_back(name, plan.clips[0].second);
        const Driver driver({save(folder, plan.build())});
        QCOMPARE(driver.editor.playback.clip()->name(), "Unarmed_Idle");
        const auto& clips = driver.find<QTreeView>("clips");
        QVERIFY(clips.viewport()->height() >= 10 * clips.visualRect(clips.currentIndex()).height());

        const QRect tabs = driver.find<QTabWidget>("parts").geometry();
        driver.type("Filter bones", "elb");
        driver.press(Qt::Key_Down);
        QVERIFY(driver.find<QTreeView>("bones").hasFocus());
        driver.clickRow("bones", "elbow");
        QCOMPARE(driver.find<QTabWidget>("parts").geometry(), tabs);
    }

    static void problemsAreGroupedFilteredAndMutedByKind() {
        Driver driver;
        driver.editor.document.edit("Require", [](Workspace& workspace) {
            workspace.requiredBones = {"tail", "wing", "horn"};
            workspace.budget.bones = 5;
        });
        driver.press(Qt::Key_P);
        const auto& list = driver.find<QTreeView>("problems");
        QVERIFY(list.isVisible() && driver.find<QWidget>("timeline").isVisible());
        QVERIFY(list.viewport()->height() >= 8 * list.sizeHintForRow(0));
        QVERIFY(list.model()->rowCount() == 2 && driver.rows("problems").size() == 5);
        driver.type("Filter problems", "WING");
        QCOMPARE(driver.rows("problems").size(), 1);
        driver.clickRow("problems", "wing");
        driver.clickButton("Mute Kind");
        driver.type("Filter problems", "");
        QCOMPARE(driver.rows("problems").size(), 1);
        driver.clickRow("problems", "budget");
        CHECK_CONTAINS(driver.find<QLabel>("problemAdvice").text().toStdString(), "Remove end and control bones");

        driver.trigger("Undo");
        driver.find<QTreeView>("problems").selectAll();
        driver.clickButton("Mute");
        QVERIFY(driver.rows("problems").empty() && driver.editor.workspace().muted.size() == 4);
    }
};

const Suite navigationSuite = suiteOf<NavigationTest>("navigation");

} // namespace
} // namespace rigscope::test

#include "navigation_test.moc"
