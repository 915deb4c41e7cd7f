#include "engine/core/files.h"
#include "tests/support/driver.h"
#include "widgets/document/saving.h"

#include <QSlider>

namespace rigscope::test {
namespace {

void waitForCrowd(const Driver& driver, std::size_t count) {
    const CrowdRun& run = driver.editor.crowd;
    driver.waitUntil(
        [&] { return !run.isPreparing() && !run.frames().empty() && run.frames().back().costs.members == count; });
}

class CrowdTest : public QObject {
    Q_OBJECT

private slots:
    static void theSlidersFillTheCrowdAndAreSaved() {
        const Folder folder;
        {
            Driver driver;
            driver.trigger("Show the Attachment Example");
            const Camera onCharacter = driver.editor.view.camera();
            driver.clickButton("Crowd");
            auto& slider = driver.find<QSlider>("Instances Slider");
            for (const auto& [position, count] :
                 {std::pair(0, 1), {slider.maximum(), 1'000'000}, {slider.maximum() / 6, 10}}) {
                slider.setValue(position);
                QCOMPARE(driver.editor.workspace().crowd.count, count);
            }
            driver.type("Clip Variety", "3\n");
            driver.type("Crossfading", "100\n");
            driver.type("Spacing", "2\n");
            driver.type("Speed Spread", "0\n");
            driver.type("Threads", "1\n");
            waitForCrowd(driver, 10);
            const CrowdRun& run = driver.editor.crowd;
            QCOMPARE(run.crowd()->poser().clips().size(), 3U);
            QVERIFY(std::ranges::all_of(run.crowd()->members(), [](const CrowdMember& member) {
                return member.blendClip >= 0 && member.speed == 1;
            }));
            QCOMPARE(run.workers().threads(), 1);

            const std::size_t armed = run.crowd()->model().levels[0].triangles;
            driver.clickButton("Attachments");
            driver.waitUntil([&] { return run.crowd()->model().levels[0].triangles < armed; });
            QCOMPARE(run.crowd()->model().levels[0].triangles, totalsOf(*driver.editor.character().model).triangles);

            driver.clickButton("Impostors");
            driver.find<QTabWidget>("crowdTabs").setCurrentIndex(1);
            driver.clickButton("Override the whole model");
            driver.choose("Skinning", "one draw each");
            // The eyes have a morph target, and so a draw of their own.
            driver.waitUntil([&] { return run.crowd()->model().levels[0].batches.size() == 2; });
            driver.waitUntil([&] { return !run.frames().empty() && run.frames().back().costs.drawCalls > 10; });

            driver.clickButton("Preview");
            QVERIFY(!run.crowd() && driver.editor.view.camera().pitch == onCharacter.pitch);
            QVERIFY(saveWorkspace(driver.editor, folder / "crowd.rigscope"));
        }
        const Driver driver({folder / "crowd.rigscope"});
        const CrowdSetup expected{.count = 10,
                                  .spacing = 2,
                                  .clips = 3,
                                  .speedSpread = 0,
                                  .crossfadeShare = 1,
                                  .attachments = false,
                                  .threads = 1,
                                  .drawing = {.technique = CrowdTechnique::singleDraws, .impostors = false},
                                  .material = {.wholeModel = true}};
        QVERIFY(driver.editor.workspace().crowd == expected);
    }

    static void aHugeCountIsApproachedInStepsAndCanBeStopped() {
        const Driver driver;
        driver.clickButton("Crowd");
        driver.choose("Skinning", "CPU");
        driver.clickButton("Levels of detail");
        driver.type("Instances", "100000\n");
        const CrowdRun& run = driver.editor.crowd;
        driver.waitUntil([&] { return run.crowd() && run.ramp().state() == CrowdRamp::State::tooSlow; });
        CHECK_CONTAINS(driver.find<QLabel>("crowdShortfall").text().toStdString(), "100,000");
        const std::size_t reached = run.ramp().count();
        driver.clickButton("Go Further");
        driver.waitUntil([&] { return run.ramp().count() > reached; });
        driver.press(Qt::Key_Escape);
        QVERIFY(driver.editor.workspace().crowd.count < 100'000);
        driver.trigger("Undo");
        QCOMPARE(driver.editor.workspace().crowd.count, 100'000);
    }

    static void adviceIsGivenAndForgottenWhenTheCrowdChanges() {
        const Driver driver;
        driver.clickButton("Crowd");
        driver.choose("Skinning", "with poses too");
        driver.type("Instances", "4\n");
        waitForCrowd(driver, 4);
        const CrowdRun& run = driver.editor.crowd;
        QVERIFY(run.crowd()->isPosedOnGpu());
        driver.trigger("Time the Techniques");
        driver.waitUntil([&] { return run.advice().has_value(); });
        CHECK_CONTAINS(driver.find<QLabel>("crowdLimit").text().toStdString(), "Limited by ");
        QCOMPARE(driver.find<QTreeView>("techniques").model()->rowCount(), 7);
        driver.type("Instances", "5\n");
        QCOMPARE(driver.find<QTreeView>("techniques").model()->rowCount(), 0);
    }

    static void aPausedCrowdDrawsNothingMore() {
        const Driver driver;
        driver.press(Qt::Key_Space);
        driver.clickButton("Crowd");
        driver.type("Instances", "5\n");
        waitForCrowd(driver, 5);
        int frames = 0;
        const QObject counter;
        QObject::connect(&driver.viewport(), &QOpenGLWidget::frameSwapped, &counter, [&] { ++frames; });
        driver.waitUntil([&] {
            frames = 0;
            QTest::qWait(500);
            return frames == 0;
        });
        const double before = driver.editor.crowd.crowd()->members()[0].time;
        driver.press(Qt::Key_Right);
        driver.waitUntil([&] { return driver.editor.crowd.crowd()->members()[0].time != before; });
    }
};

const Suite crowdSuite = suiteOf<CrowdTest>("crowd");

} // namespace
} // namespace rigscope::test

#include "crowd_test.moc"
