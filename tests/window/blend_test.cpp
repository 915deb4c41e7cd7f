#include "tests/support/driver.h"
#include "widgets/modes/blend/blend_pad.h"
#include "widgets/timeline/timeline.h"

#include <QSlider>

namespace rigscope::test {
namespace {

QPoint onLane(const Driver& driver, std::size_t lane, double seconds) {
    const auto& timeline = driver.find<Timeline>();
    return QPointF(timeline.axis().toX(seconds), timeline.laneRect(lane).center().y()).toPoint();
}

glm::quat shownRotation(const Driver& driver, std::string_view bone) {
    std::ignore = driver.screenshot();
    return must(localTransform(driver.editor.character().skeleton(), driver.viewport().picture().frame.figures[0].pose,
                               bone))
        .rotation;
}

glm::quat clipRotation(const Driver& driver, std::string_view clip, double time, std::string_view bone) {
    const Character& character = driver.editor.character();
    return must(sampleBone(character.skeleton(), character.clips.at(must(character.clips.find(clip))), time, bone))
        .rotation;
}

class BlendTest : public QObject {
    Q_OBJECT

private slots:
    static void aTransitionIsDraggedScrubbedAndUndone() {
        const Driver driver;
        driver.press(Qt::Key_Space);
        driver.clickButton("Blend");
        driver.clickButton("Match phases");
        auto& timeline = driver.find<Timeline>();
        QVERIFY(timeline.lanes().at(0).title == "Walk" && timeline.lanes().at(1).title == "Run");
        const Transition& transition = driver.editor.workspace().blend.transition;
        Driver::drag(timeline, onLane(driver, 1, 2), onLane(driver, 1, 1.5));
        Driver::drag(timeline, onLane(driver, 0, 0.8), onLane(driver, 0, 0.9));
        CHECK_NEAR(transition.start, 0.5);
        CHECK_NEAR(transition.length, 0.4);

        const glm::quat halfway = slerpShortest(clipRotation(driver, "Walk", 0.7, "forearm.l"),
                                                clipRotation(driver, "Run", 0.2, "forearm.l"), 0.5F);
        for (const double from : {0.1, 1.6}) {
            Driver::drag(timeline, {onLane(driver, 0, from).x(), 8}, {onLane(driver, 0, 0.7).x(), 8});
            CHECK_NEAR(shownRotation(driver, "forearm.l"), halfway);
        }
        const QImage alone = driver.screenshot();
        driver.clickButton("Ghosts of A and B");
        QVERIFY(driver.screenshot() != alone && driver.viewport().picture().frame.figures.size() == 3);
        for (int step = 0; step < 2; ++step) driver.trigger("Undo");
        QVERIFY(transition.length == Transition().length && transition.start < 1);
    }

    static void mixesAndSpacesFollowTheirControls() {
        const Driver driver;
        driver.press(Qt::Key_Space);
        driver.trigger("Mix Blend");
        driver.find<QSlider>("Mix Weight").setValue(100);
        CHECK_NEAR(driver.editor.playback.duration(), 22.0 / 30);

        driver.trigger("1D Blend");
        const std::vector<BlendPoint> points = driver.editor.workspace().blend.line.points;
        QVERIFY(points.size() == 3 && points[0].position.x == 0 && points[2].position.x > 2);
        CHECK_WITHIN(points[1].position.x, 0.69 / 0.64, 0.02);

        driver.trigger("2D Blend");
        auto& pad = driver.find<BlendPad>("2D");
        Driver::drag(pad, pad.toPixel({0, 0.5F}).toPoint(), pad.toPixel({-1, 1}).toPoint());
        driver.press(Qt::Key_Home);
        CHECK_NEAR(shownRotation(driver, "thigh.l"), clipRotation(driver, "Walk", 0, "thigh.l"));
    }

    static void aWaveIsLayeredOverAWalkAndMaskedInTheTree() {
        Driver driver;
        driver.press(Qt::Key_Space);
        driver.trigger("Layers Blend");
        driver.trigger("Add Layer");
        driver.editor.playback.seek(1);
        CHECK_NEAR(shownRotation(driver, "forearm.r"), clipRotation(driver, "Wave", 1, "forearm.r"));
        CHECK_NEAR(shownRotation(driver, "thigh.l"), clipRotation(driver, "Walk", 1, "thigh.l"));
        driver.clickRow("bones", "upperarm.r");
        auto& tree = driver.find<QTreeView>("bones");
        QVERIFY(tree.model()->setData(tree.currentIndex(), Qt::Unchecked, Qt::CheckStateRole));
        CHECK_NEAR(shownRotation(driver, "forearm.r"), clipRotation(driver, "Walk", 1, "forearm.r"));
    }

    static void aRangeLoopsAndBecomesASequence() {
        Driver driver;
        Playback& playback = driver.editor.playback;
        driver.showTab("Subclips");
        driver.clickRow("clips", "Wave");
        driver.press(Qt::Key_Home);
        for (const auto& [time, key] : {std::pair(1.0, Qt::Key_I), {1.1, Qt::Key_M}, {1.2, Qt::Key_O}}) {
            playback.seek(time);
            driver.press(key);
        }
        driver.press(Qt::Key_Space);
        QTRY_VERIFY(playback.loops() >= 2);
        QVERIFY(playback.time() >= 1 && playback.time() <= 1.21);
        driver.press(Qt::Key_Space);
        Driver::drag(driver.find<Timeline>(), onLane(driver, 0, 1.1), onLane(driver, 0, 1 + (1.0 / 30)));
        CHECK_NEAR(driver.editor.workspace().events.at(0).time, 31.0 / 30);

        driver.trigger("Add Subclip");
        driver.type("Subclip Name", "Flick\n");
        QCOMPARE(driver.rows("clips").mid(6), QStringList({"Subclips", "Flick"}));
        QCOMPARE(playback.clip()->name(), "Flick");
        QCOMPARE(driver.find<Timeline>().lanes().at(0).title, "Events");
        driver.press(Qt::Key_End);
        CHECK_NEAR(shownRotation(driver, "forearm.r"), clipRotation(driver, "Wave", 1.2, "forearm.r"));
        driver.type("Last Frame", "20\n");
        CHECK_CONTAINS(driver.rows("problems").join("").toStdString(), "empty or inverted");
    }
};

const Suite blendSuite = suiteOf<BlendTest>("blend");

} // namespace
} // namespace rigscope::test

#include "blend_test.moc"
