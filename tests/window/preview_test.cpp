#include "engine/view/colors.h"
#include "tests/support/driver.h"
#include "widgets/timeline/timeline.h"
#include "widgets/viewport/bone_labels.h"

#include <QClipboard>
#include <QDockWidget>
#include <QMenuBar>
#include <QSignalSpy>
#include <QSlider>

namespace rigscope::test {
namespace {

void scrubTo(const Driver& driver, double seconds) {
    auto& timeline = driver.find<Timeline>();
    Driver::drag(timeline, QPoint(qRound(timeline.axis().toX(0)), 10),
                 QPoint(qRound(timeline.axis().toX(seconds)), 10));
}

void collectActions(const QList<QAction*>& actions, QList<QAction*>& all) {
    for (QAction* action : actions) {
        if (action->menu())
            collectActions(action->menu()->actions(), all);
        else if (!action->isSeparator())
            all << action;
    }
}

class PreviewTest : public QObject {
    Q_OBJECT

private slots:
    static void theSampleOpensFramedAndPlaysItsIdle() {
        const Driver driver;
        QCOMPARE(driver.rows("clips"), QStringList({"Idle", "Walk", "Run", "Jump", "Wave"}));
        QCOMPARE(driver.editor.playback.clip()->name(), "Idle");
        QTRY_VERIFY(driver.editor.playback.time() > 0.1);
        const QImage image = driver.screenshot();
        QVERIFY(hasHue(image, driver.pixelOf("upperarm.l"), colors::left, 12) &&
                hasHue(image, driver.pixelOf("toes.r"), colors::right));
        QVERIFY(driver.pixelOf("toes.r").y() - driver.pixelOf("head").y() > image.height() / 2);
    }

    static void pickingAClipAndScrubbingChangesWhatIsDrawn() {
        const Driver driver;
        driver.clickRow("clips", "Wave");
        scrubTo(driver, 1.2);
        QVERIFY(!driver.editor.playback.isPlaying());
        QCOMPARE(driver.find<QLabel>("frame").text(), "frame 36 / 75");
        const QPoint raised = driver.pixelOf("grip.r");
        QVERIFY(raised.y() < driver.pixelOf("head").y() && hasHue(driver.screenshot(), raised, colors::right));
        driver.press(Qt::Key_Home);
        QVERIFY(!hasHue(driver.screenshot(), raised, colors::right));
    }

    static void keysFlipClipsAndStepFrames() {
        const Driver driver;
        const Playback& playback = driver.editor.playback;
        driver.press(Qt::Key_Down);
        QCOMPARE(playback.clip()->name(), "Walk");
        driver.clickRow("clips", "Run");
        driver.press(Qt::Key_Down);
        QCOMPARE(playback.clip()->name(), "Jump");
        driver.press(Qt::Key_Space);
        QVERIFY(!playback.isPlaying());
        for (const Qt::Key key : {Qt::Key_Home, Qt::Key_Right, Qt::Key_Right, Qt::Key_Left}) driver.press(key);
        CHECK_NEAR(playback.time(), 1.0 / 30);
        driver.type("frameRate", "60\n");
        QCOMPARE(driver.find<QLabel>("frame").text(), "frame 2 / 96");
        driver.press(Qt::Key_Right, Qt::ShiftModifier);
        CHECK_NEAR(playback.time(), 2.0 / 30);
        driver.type("Filter clips", "wa");
        QCOMPARE(driver.rows("clips"), QStringList({"Walk", "Wave"}));
        QCOMPARE(playback.clip()->name(), "Jump");
    }

    static void bonesArePickedInTheViewportAndInTheTree() {
        const Driver driver;
        driver.trigger("Rest Pose");
        driver.press(Qt::Key_S);
        QTest::mouseClick(&driver.viewport(), Qt::LeftButton, {}, driver.pixelOf("shin.l"));
        QCOMPARE(driver.find<QTreeView>("bones").currentIndex().data().toString(), "shin.l");
        QCOMPARE(driver.find<QLabel>("Model Position y").text(), "0.500");
        QCOMPARE(driver.find<Timeline>().lanes().at(0).title, "Rotation");

        driver.clickRow("bones", "forearm.r");
        QVERIFY(hasHue(driver.screenshot(), driver.pixelOf("forearm.r"), colors::selected));
        QVERIFY(!hasHue(driver.screenshot(), driver.pixelOf("shin.l"), colors::selected));
        driver.press(Qt::Key_Up);
        QCOMPARE(driver.selectedBone(), "upperarm.r");
        driver.trigger("Copy Bone Path");
        QCOMPARE(QApplication::clipboard()->text(), "Mannequin/root/hips/spine/chest/shoulder.r/upperarm.r");

        driver.press(Qt::Key_S);
        const QPoint thigh = (driver.pixelOf("thigh.l") + driver.pixelOf("shin.l")) / 2 + QPoint(10, 0);
        QTest::mouseClick(&driver.viewport(), Qt::LeftButton, {}, thigh);
        QCOMPARE(driver.selectedBone(), "thigh.l");
        driver.press(Qt::Key_H);
        QVERIFY(hasHue(driver.screenshot(), thigh, {1, 0, 0, 1}));
    }

    static void theCameraOrbitsAndLooksAlongAxes() {
        const Driver driver;
        driver.trigger("Rest Pose");
        driver.press(Qt::Key_1);
        QCOMPARE(driver.pixelOf("hand.l").y(), driver.pixelOf("hand.r").y());
        QVERIFY(driver.pixelOf("hand.l").x() > driver.pixelOf("hand.r").x());
        Driver::drag(driver.viewport(), {20, 200}, {470, 200});
        QVERIFY(driver.pixelOf("hand.l").x() < driver.pixelOf("hand.r").x());
        driver.clickRow("bones", "head");
        driver.press(Qt::Key_F);
        QVERIFY((driver.pixelOf("head") - driver.viewport().rect().center()).manhattanLength() < 4);
    }

    static void anyScaleIsFramed() {
        const Folder folder;
        for (const float scale : {1e-3F, 1e4F}) {
            RigPlan plan = bipedPlan();
            plan.joints.clear();
            plan.nodes[0].rest.scale = glm::vec3(scale);
            const Driver driver({save(folder, plan.build())});
            QVERIFY(hasHue(driver.screenshot(), driver.pixelOf("upperarm.l"), colors::left));
            QVERIFY(driver.pixelOf("foot.l").y() - driver.pixelOf("head").y() > driver.viewport().height() / 2);
        }
    }

    static void meshesAreSoloedAndMorphsSlid() {
        const Driver driver;
        driver.press(Qt::Key_Home);
        const QPoint foot = driver.pixelOf("toes.r");
        driver.clickRow("meshes", "Eyes");
        driver.clickButton("Solo");
        QVERIFY(!hasHue(driver.screenshot(), foot, colors::right));
        driver.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(hasHue(driver.screenshot(), foot, colors::right));

        driver.showTab("Morphs");
        driver.find<QSlider>("Blink").setValue(75);
        std::ignore = driver.screenshot();
        QCOMPARE(driver.viewport().picture().frame.figures[0].pose.local.morphWeights, std::vector{0.75F});
    }

    static void aPausedWindowDrawsNothing() {
        const Driver driver;
        driver.press(Qt::Key_Space);
        QSignalSpy frames(&driver.viewport(), &QOpenGLWidget::frameSwapped);
        // The last moving frame is followed by one in full quality.
        for (int round = 0; round < 3; ++round) frames.wait(500);
        QVERIFY(!frames.wait(500));
    }

    static void slowFramesLowerTheQuality() {
        QualityGovernor governor;
        for (int frame = 0; frame < 30; ++frame) governor.addFrame(frame == 3 ? 1 : 0.017);
        QCOMPARE(governor.quality(), Quality::high);
        for (int frame = 0; frame < 30; ++frame) governor.addFrame(0.05);
        QCOMPARE(governor.quality(), Quality::low);
    }

    static void labelsNeverOverlap() {
        const std::vector<LabelRequest> requests(60, {{200, 150}, {50, 16}});
        std::vector<QRectF> placed;
        for (const std::optional<glm::vec2>& corner : placeLabels(requests, {400, 300})) {
            if (!corner) continue;
            const QRectF box(corner->x, corner->y, 50, 16);
            QVERIFY(QRectF(0, 0, 400, 300).contains(box) &&
                    std::ranges::none_of(placed, [&](const QRectF& other) { return other.intersects(box); }));
            placed.push_back(box);
        }
        QVERIFY(placed.size() >= 4);
    }

    static void layoutAndSwitchesPersist() {
        {
            Driver driver;
            driver.press(Qt::Key_N);
            driver.find<QDockWidget>("Bones").hide();
            QVERIFY(driver.window.close());
        }
        const Driver driver({}, true);
        QVERIFY(driver.editor.view.options().boneNames && !driver.find<QDockWidget>("Bones").isVisible());
    }

    static void everyActionHasATooltipAndItsOwnShortcut() {
        const Driver driver;
        QList<QAction*> actions;
        collectActions(driver.window.menuBar()->actions(), actions);
        QSet<QKeySequence> taken;
        for (const QAction* action : actions) {
            QVERIFY2(action->toolTip() != action->iconText(), qPrintable(action->text()));
            for (const QKeySequence& key : action->shortcuts()) {
                QVERIFY2(!taken.contains(key), qPrintable(key.toString()));
                taken << key;
            }
        }
        for (const QToolButton* button : driver.window.findChildren<QToolButton*>())
            if (button->isVisible() && button->defaultAction())
                QVERIFY2(actions.contains(button->defaultAction()), qPrintable(button->text()));
        QVERIFY(driver.window.minimumSizeHint().width() <= 1280 && driver.window.minimumSizeHint().height() <= 680);
    }
};

const Suite previewSuite = suiteOf<PreviewTest>("preview");

} // namespace
} // namespace rigscope::test

#include "preview_test.moc"
