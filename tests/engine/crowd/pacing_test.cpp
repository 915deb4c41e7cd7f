#include "engine/core/memory.h"
#include "engine/crowd/limit_search.h"
#include "engine/crowd/ramp.h"
#include "tests/support/suite.h"

namespace rigscope::test {
namespace {

/// Runs frames that cost `secondsEach` a member, and returns the longest.
double runRamp(CrowdRamp& ramp, double secondsEach) {
    double longest = 0;
    for (int frame = 0; frame < 40; ++frame) {
        const double seconds = 0.01 + secondsEach * static_cast<double>(ramp.count());
        longest = std::max(longest, seconds);
        ramp.addFrame(seconds);
    }
    return longest;
}

LimitSearch searched(int rate, double fixedMs, double msEach, std::size_t most = 100'000) {
    LimitSearch search(rate, most);
    for (int frame = 0; frame < 1000 && !search.isDone(); ++frame) {
        const double hiccup = frame % 5 == 0 ? 200 : 0;
        search.addFrame({fixedMs + msEach * static_cast<double>(search.count()) + hiccup, 1, 2, 3});
    }
    return search;
}

class PacingTest : public QObject {
    Q_OBJECT

private slots:
    static void aCheapCrowdIsReachedInSteps() {
        CrowdRamp ramp;
        ramp.aim(100'000, 1'000'000);
        QVERIFY(ramp.count() < 10 && ramp.state() == CrowdRamp::State::growing);
        runRamp(ramp, 1e-6);
        QCOMPARE(ramp.count(), 100'000U);
        QVERIFY(ramp.state() == CrowdRamp::State::reached);
        ramp.aim(50, 1'000'000);
        QCOMPARE(ramp.count(), 50U);
    }

    static void aCostlyCrowdStopsShortUntilToldToGoFurther() {
        CrowdRamp ramp;
        ramp.aim(100'000, 1'000'000);
        QVERIFY(runRamp(ramp, 1e-3) <= 0.26);
        QVERIFY(ramp.state() == CrowdRamp::State::tooSlow && ramp.count() > 180);
        CHECK_WITHIN(ramp.wantedSeconds(), 100, 6);
        ramp.goFurther();
        QVERIFY(runRamp(ramp, 1e-3) <= 1.01);
        QVERIFY(ramp.count() > 750);
    }

    static void aCrowdThatGetsCostlierShrinks() {
        CrowdRamp ramp;
        ramp.aim(10'000, 1'000'000);
        runRamp(ramp, 1e-6);
        ramp.addFrame(3);
        QCOMPARE(ramp.count(), 10'000U);
        runRamp(ramp, 1e-3);
        QVERIFY(ramp.count() < 500 && ramp.state() == CrowdRamp::State::tooSlow);
    }

    static void memoryIsALimitToo() {
        CrowdRamp ramp;
        ramp.aim(100'000, 700);
        runRamp(ramp, 1e-6);
        QCOMPARE(ramp.count(), 700U);
        QVERIFY(ramp.state() == CrowdRamp::State::outOfMemory);
        QVERIFY(must(availableMemory()) > 1U << 20);
    }

    static void theSearchFindsTheLimitDespiteHiccups() {
        // 4 ms + 0.01 ms each reaches 1/30 s at 2,933 and 1/60 s at 1,267.
        CHECK_WITHIN(static_cast<double>(searched(30, 4, 0.01).limit()), 2933, 90);
        CHECK_WITHIN(static_cast<double>(searched(60, 4, 0.01).limit()), 1267, 40);
        QCOMPARE(searched(60, 1, 0, 5000).limit(), 5000U);
        const LimitSearch hopeless = searched(60, 20, 1);
        QVERIFY(hopeless.isDone() && hopeless.limit() == 0);
    }

    static void theSearchIsSavedAsCsv() {
        QCOMPARE(searched(30, 0, 20).csv(), "instances,frame_ms,poses_ms,upload_ms,drawing_ms,holds_30_fps\n"
                                            "1,20.000,1.000,2.000,3.000,true\n2,40.000,1.000,2.000,3.000,false\n");
    }
};

const Suite pacingSuite = suiteOf<PacingTest>("pacing");

} // namespace
} // namespace rigscope::test

#include "pacing_test.moc"
