#include "engine/anim/player.h"
#include "tests/support/fixtures.h"

namespace rigscope::test {
namespace {

static_assert(std::is_trivially_copyable_v<Player>);

/// On "Rise", which lasts two seconds.
Player rising(Wrap wrap, double speed = 1) {
    Player player;
    player.setWrap(wrap);
    player.setSpeed(speed);
    player.play(armPlan().build().clips, "Rise");
    return player;
}

class PlayerTest : public QObject {
    Q_OBJECT

private slots:
    static void wrapModes() {
        for (const auto& [wrap, seconds, expected] : {std::tuple(Wrap::loop, 5.5, 1.5),
                                                      {Wrap::loop, -0.5, 1.5},
                                                      {Wrap::once, 5.5, 2.0},
                                                      {Wrap::once, -1, 0},
                                                      {Wrap::pingPong, 2.5, 1.5},
                                                      {Wrap::pingPong, 4.5, 0.5},
                                                      {Wrap::pingPong, -0.5, 0.5}}) {
            Player player = rising(wrap);
            player.advance(seconds);
            QCOMPARE(player.time(), expected);
            QCOMPARE(wrapTime(seconds, 2, wrap), expected);
        }
        QCOMPARE(wrapTime(3, 0, Wrap::loop), 0);
    }

    static void onceFinishesAtTheEndThatItHeadsFor() {
        Player player = rising(Wrap::once, -2);
        QCOMPARE(player.time(), 2);
        player.advance(0.75);
        QVERIFY(player.isPlaying() && !player.isFinished());
        player.advance(0.75);
        QVERIFY(!player.isPlaying() && player.isFinished() && player.time() == 0);
        player.restart();
        QVERIFY(player.isPlaying() && player.time() == 2);
    }

    static void anUnknownClipChangesNothing() {
        const ClipSet clips = armPlan().build().clips;
        Player player = rising(Wrap::loop);
        player.advance(0.5);
        QVERIFY(!player.play(clips, "Fly") && !player.play(clips, 2) && !player.play(clips, -1) &&
                !player.playIfNotPlaying(clips, "Fly"));
        QVERIFY(player.clip() == 1 && player.time() == 0.5 && player.duration() == 2 && player.isPlaying());
    }

    static void playIfNotPlayingLeavesARunningClipAlone() {
        const ClipSet clips = armPlan().build().clips;
        Player player = rising(Wrap::loop);
        player.advance(0.5);
        QVERIFY(player.playIfNotPlaying(clips, "Rise") && player.time() == 0.5);
        QVERIFY(player.play(clips, "Rise") && player.time() == 0);
        QVERIFY(player.playIfNotPlaying(clips, "Bend") && player.clip() == 0);
    }

    static void pauseSeekAndBadNumbers() {
        Player player = rising(Wrap::loop);
        player.pause();
        player.advance(1);
        QCOMPARE(player.time(), 0);
        player.seek(2);
        QCOMPARE(player.time(), 2);
        player.seek(2.5);
        player.resume();
        player.seek(NAN);
        player.setSpeed(INFINITY);
        player.advance(NAN);
        player.advance(0.25);
        QCOMPARE(player.time(), 0.75);
    }

    static void tenHoursLeaveNoDrift() {
        Player player = rising(Wrap::loop);
        for (int frame = 0; frame < (10 * 3600 * 60) + 30; ++frame) player.advance(1.0 / 60);
        CHECK_WITHIN(player.time(), 0.5, 1e-8);
    }

    static void oneCallPosesASpanOfPlayers() {
        const Model arm = armPlan().build();
        std::vector players = {rising(Wrap::loop), rising(Wrap::loop, 3), Player()};
        std::vector<Pose> poses(3);
        QVERIFY(updatePlayers(arm.skeleton, arm.clips, players, 0.5, poses));
        for (const auto& [index, height] : {std::pair(0, 0.5F), {1, 1.5F}, {2, 0.F}})
            CHECK_NEAR(originOf(poses[index].model[2]), glm::vec3(2, height, 0));
        QVERIFY(!updatePlayers(arm.skeleton, arm.clips, players, 0.5, std::span(poses).first(2)));
    }
};

const Suite playerSuite = suiteOf<PlayerTest>("player");

} // namespace
} // namespace rigscope::test

#include "player_test.moc"
