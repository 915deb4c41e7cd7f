#include "engine/view/colors.h"
#include "tests/support/driver.h"
#include "widgets/timeline/curve_lane.h"
#include "widgets/timeline/timeline.h"

namespace rigscope::test {
namespace {

class MotionTest : public QObject {
    Q_OBJECT

private slots:
    static void curvesShowTheSelectedBone() {
        const Driver driver;
        driver.clickRow("clips", "Run");
        driver.press(Qt::Key_Home);
        driver.press(Qt::Key_C);
        auto& timeline = driver.find<Timeline>();
        const auto showsRed = [&] {
            return hasHue(timeline.grab().toImage(), timeline.laneRect(0).center().toPoint(), colors::axes[0], 90);
        };
        QVERIFY(!showsRed());
        driver.clickRow("bones", "shin.l");
        QVERIFY(showsRed());
    }

    static void eulerCurvesGoOnPastAHalfTurn() {
        const Channel spin = turns(0, {0, 1, 2}, {aboutZ(0), aboutZ(150), aboutZ(300)});
        std::vector<float> angles;
        for (int step = 0; step <= 20; ++step) angles = curveValues(*spin.curve, CurveKind::euler, step / 10.0, angles);
        CHECK_WITHIN(angles[2], 300, 1e-2);
    }

    static void rootMotionIsShownTakenOutAndCarriedOn() {
        const Folder folder;
        RigPlan plan = bipedPlan();
        plan.clips = {{"Dash", {moves(plan["hips"], {0, 0.25F}, {{0, 1, 0}, {0, 1, 1}})}}};
        const Driver driver({save(folder, plan.build())});
        const auto hipsZ = [&] { return originOf(driver.editor.pose().model[plan["hips"]]).z; };
        driver.showTab("Motion");
        QCOMPARE(driver.find<QLabel>("rootMotion").text(), "'hips' has 1.00 m of root motion, at 4.00 m/s.");
        driver.press(Qt::Key_End);
        CHECK_NEAR(hipsZ(), 1);
        driver.trigger("Root Motion: All pinned in place");
        CHECK_NEAR(hipsZ(), 0);
        driver.trigger("Root Motion: Camera follows");
        driver.press(Qt::Key_Space);
        QTRY_VERIFY(driver.editor.playback.loops() >= 3);
        driver.press(Qt::Key_Space);
        std::ignore = driver.screenshot();
        CHECK_WITHIN(driver.viewport().picture().frame.ground.scroll.y,
                     driver.editor.playback.loops() + (4 * driver.editor.playback.time()), 1e-4);
    }

    static void feetTrailsAndOnionSkins() {
        const Driver driver;
        driver.showTab("Motion");
        driver.clickRow("clips", "Walk");
        driver.press(Qt::Key_End);
        CHECK_CONTAINS(driver.find<QLabel>("feet").text().toStdString(), "ground speed of 1.08 m/s");
        QCOMPARE(driver.find<QLabel>("seam").text(), "The clip ends as it starts.");
        driver.clickRow("bones", "hand.l");
        driver.press(Qt::Key_L);
        driver.press(Qt::Key_Escape);
        for (const char* action : {"Foot Contacts", "Scroll the Floor", "Onion Skins"}) driver.trigger(action);
        QCOMPARE(driver.find<Timeline>().lanes().at(1).title, "toes.r");
        const QPoint hand = driver.pixelOf("hand.l");
        const Frame& frame = driver.viewport().picture().frame;
        QCOMPARE(frame.figures.size(), 5);
        CHECK_WITHIN(frame.ground.scroll.y, 0.69 / 0.6, 0.03);
        const glm::vec2 trailEnd = must(driver.viewport().projection().toPixel(frame.overlay.lines.back().to));
        QVERIFY(frame.overlay.lines.size() >= 48 && (QPointF(trailEnd.x, trailEnd.y) - hand).manhattanLength() < 2);
    }

    static void aBoneIsPosedByHandAndReset() {
        const Driver driver;
        driver.trigger("Rest Pose");
        driver.press(Qt::Key_1);
        driver.clickRow("bones", "upperarm.l");
        driver.trigger("Pose by Hand");
        driver.trigger("Snap");
        const QPoint shoulder = driver.pixelOf("upperarm.l");
        Driver::drag(driver.viewport(), shoulder + QPoint(57, -57), shoulder + QPoint(57 - 89, -57 - 89));
        const auto hand = [&] {
            return originOf(must(modelTransform(driver.editor.character().skeleton(), driver.editor.pose(), "hand.l")));
        };
        CHECK_NEAR(hand(), glm::vec3(0.21F, 1.93F, 0));
        driver.trigger("Reset Pose");
        CHECK_NEAR(hand(), glm::vec3(0.74F, 1.4F, 0));
    }
};

const Suite motionSuite = suiteOf<MotionTest>("motion");

} // namespace
} // namespace rigscope::test

#include "motion_test.moc"
