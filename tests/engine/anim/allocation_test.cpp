#include "engine/anim/blend.h"
#include "engine/anim/player.h"
#include "tests/support/allocations.h"
#include "tests/support/fixtures.h"

namespace rigscope::test {
namespace {

class AllocationTest : public QObject {
    Q_OBJECT

private slots:
    static void theCounterSeesAllocations() {
        const Model arm = armPlan().build();
        Pose pose;
        QVERIFY(allocationsIn([&] { evaluatePose(arm.skeleton, nullptr, 0, pose); }) > 0);
    }

    static void posingAllocatesNothingAfterTheFirstCall() {
        RigPlan plan = armPlan();
        plan.nodes[2].morphs = {{"a"}, {"b"}};
        plan.clips[0].second.push_back(morphs(2, {0, 1}, {0, 1, 1, 0}));
        const Model arm = plan.build();
        std::vector<Player> players(3);
        std::vector<Pose> poses(3);
        updatePlayers(arm.skeleton, arm.clips, players, 0, poses);
        QCOMPARE(allocationsIn([&] {
                     players[0].play(arm.clips, "Bend");
                     players[1].play(arm.clips, 1);
                     for (int frame = 0; frame < 200; ++frame) {
                         updatePlayers(arm.skeleton, arm.clips, players, 1.0 / 60, poses);
                         blendPoses(poses[0].local, poses[1].local, 0.3F, poses[2].local);
                         finishPose(arm.skeleton, poses[2]);
                     }
                 }),
                 0);
        QVERIFY(poses[2].model != restPose(arm.skeleton).model);
    }
};

const Suite allocationSuite = suiteOf<AllocationTest>("allocation");

} // namespace
} // namespace rigscope::test

#include "allocation_test.moc"
