#include "engine/anim/player.h"
#include "engine/anim/root_motion.h"
#include "tests/support/fixtures.h"

namespace rigscope::test {
namespace {

/// On "Rise", which lasts two seconds: "s" at its start, "m" at 0.5, and "e" at its end.
std::string heardIn(Wrap wrap, double speed, const std::vector<double>& steps) {
    const std::vector<ClipEvent> events = {{0, 0.5F, "x"}, {1, 0, "s"}, {1, 0.5F, "m"}, {1, 2, "e"}};
    Player player;
    player.setWrap(wrap);
    player.setSpeed(speed);
    player.play(armPlan().build().clips, "Rise");
    std::string heard;
    for (const double step : steps) {
        player.advance(step, events, [&](const ClipEvent& event) { heard += event.name; });
        heard += '|';
    }
    return heard;
}

struct Run {
    Player player;
    std::map<int, std::string> heard;

    void advance(double seconds, std::span<const ClipEvent> events) {
        player.advance(seconds, events, [this](const ClipEvent& event) { heard[event.clip] += event.name; });
    }
};

class EventsTest : public QObject {
    Q_OBJECT

private slots:
    static void eachCrossingIsReportedOnce() {
        QCOMPARE(heardIn(Wrap::loop, 1, {0.25, 0.25, 0.25, 1.25, 0.25}), "s|m||es||");
        QCOMPARE(heardIn(Wrap::loop, 1, {6.5}), "smesmesmesm|");
        QCOMPARE(heardIn(Wrap::loop, -1, {1, 1, 2.5}), "e|mse|mse|");
        QCOMPARE(heardIn(Wrap::once, 1, {9, 1}), "sme||");
        QCOMPARE(heardIn(Wrap::once, -1, {9, 1}), "ems||");
        QCOMPARE(heardIn(Wrap::pingPong, 1, {2, 2, 2.5}), "sme|ms|me|");
        QCOMPARE(heardIn(Wrap::loop, 1, {1, -0.75, 0.5}), "sm|m|m|");
    }

    static void manySmallStepsEqualOneLargeStep() {
        RigPlan plan = armPlan();
        plan.clips.push_back({"Go", {moves(0, {0, 0.3F, 0.7F}, {{0, 0, 0}, {0.1F, 0, 1}, {0, 0, 1.5F}})}});
        const Model model = plan.build();
        const std::vector<ClipEvent> events = {{0, 0, "a"}, {0, 0.31F, "b"}, {0, 1, "c"},   {1, 1.13F, "d"},
                                               {2, 0, "e"}, {2, 0.2F, "f"},  {2, 0.7F, "g"}};
        for (unsigned seed = 0; seed < 90; ++seed) {
            std::mt19937 random(seed);
            std::uniform_real_distribution<double> unit(0, 1);
            Run small;
            small.player.setWrap(static_cast<Wrap>(seed % 3));
            small.player.setSpeed((4 * unit(random)) - 2);
            small.player.play(model.clips, 0);
            small.player.blendTo(model.clips, 1, 2 * unit(random));
            small.player.blendTo(model.clips, 2, 8 * unit(random));
            Run large = small;
            double total = 0;
            for (int step = 0; step < 300; ++step) {
                const double seconds = unit(random) / 30;
                small.advance(seconds, events);
                total += seconds;
            }
            large.advance(total, events);
            QVERIFY2(small.heard == large.heard && !small.heard.empty() && small.player.clip() == large.player.clip(),
                     qPrintable(QString::number(seed)));
            std::array<Pose, 2> poses;
            evaluatePose(model.skeleton, model.clips, small.player, poses[0]);
            evaluatePose(model.skeleton, model.clips, large.player, poses[1]);
            CHECK_NEAR(poses[0].model[2], poses[1].model[2]);
            const auto travel = [&](const Player& player) {
                return travelAt(model.skeleton, model.clips[must(player.clip())], 0, player.loopedTime());
            };
            CHECK_NEAR(travel(small.player), travel(large.player));
        }
    }

    static void loopedTimeCountsLoops() {
        Player player;
        player.play(armPlan().build().clips, "Rise");
        player.advance(7.5);
        QVERIFY(player.time() == 1.5 && player.loopedTime() == 7.5);
        player.advance(-8);
        QCOMPARE(player.loopedTime(), -0.5);
    }
};

const Suite eventsSuite = suiteOf<EventsTest>("events");

} // namespace
} // namespace rigscope::test

#include "events_test.moc"
