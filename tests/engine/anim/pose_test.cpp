#include "engine/anim/blend.h"
#include "engine/anim/root_motion.h"
#include "tests/support/fixtures.h"

namespace rigscope::test {
namespace {

class PoseTest : public QObject {
    Q_OBJECT

private slots:
    static void transformsChainFromParentToChild() {
        const Model arm = armPlan().build();
        Pose pose;
        QVERIFY(evaluatePose(arm.skeleton, arm.clips.at(0), 1, pose));
        CHECK_NEAR(originOf(must(modelTransform(arm.skeleton, pose, "hand"))), glm::vec3(1, 1, 0));
        CHECK_NEAR(must(localTransform(arm.skeleton, pose, "hand")).translation, glm::vec3(1, 0, 0));
        CHECK_NEAR(transformPoint(paletteOf(arm.skeleton, pose, 0)[1], {3, 0, 0}), glm::vec3(1, 2, 0));
        QVERIFY(!modelTransform(arm.skeleton, pose, "wing") && !modelTransform(pose, -1) && !localTransform(pose, 99));
    }

    static void aReusedPoseKeepsNothingOfTheLastClip() {
        const Model arm = armPlan().build();
        Pose pose;
        evaluatePose(arm.skeleton, arm.clips.at(0), 1, pose);
        evaluatePose(arm.skeleton, arm.clips.at(1), 1, pose);
        CHECK_NEAR(originOf(pose.model[2]), glm::vec3(2, 1, 0));
        evaluatePose(arm.skeleton, nullptr, 1, pose);
        CHECK_NEAR(originOf(pose.model[2]), glm::vec3(2, 0, 0));
    }

    static void eachStageWorksAlone() {
        const Model arm = armPlan().build();
        LocalPose bent;
        LocalPose risen;
        sampleClip(arm.skeleton, arm.clips.at(0), 1, bent);
        sampleClip(arm.skeleton, arm.clips.at(1), 2, risen);
        QVERIFY(blendPoses(bent, risen, 1.F / 3, bent));
        std::vector<glm::mat4> model(arm.skeleton.size());
        std::vector<glm::mat4> palette(3);
        computeModelSpace(arm.skeleton, bent.transforms, model);
        computePalette(arm.skeleton, model, palette);
        CHECK_NEAR(transformPoint(palette[2], {2, 0, 0}), glm::vec3(1.5F, (2.F / 3) + (std::sqrt(3.F) / 2), 0));
        QVERIFY(!blendPoses(bent, LocalPose(), 0.5F, bent));
    }

    static void skeletonsAreValidated() {
        CHECK_CONTAINS(failure(Skeleton::create({{"child", 1}, {"parent"}})), "'child' does not come after its parent");
        CHECK_CONTAINS(failure(Skeleton::create({{"a", noNode, {{0, INFINITY, 0}}}})), "NaN or infinite");
        CHECK_CONTAINS(failure(Skeleton::create({{"a"}}, {{"s", {1}, {glm::mat4(1)}}})), "out of range");
        CHECK_CONTAINS(failure(Skeleton::create({{"a"}}, {{"s", {0}}})), "0 inverse bind matrices");
    }

    static void aJointWinsItsNameOverAMesh() {
        const Skeleton skeleton = must(Skeleton::create({{"Head"}, {"Head", 0}}, {{"s", {1}, {glm::mat4(1)}}}));
        QCOMPARE(skeleton.find("Head"), 1);
        QCOMPARE(skeleton.path(1), "Head/Head");
        QVERIFY(!skeleton.find("head"));
    }

    static void withNoSkinTheJointsAreTheAnimatedNodesAndTheirAncestors() {
        const Model model = RigPlan{{{"root"}, {"a", 0}, {"b", 0}, {"still", 0}, {"a1", 1}},
                                    {},
                                    {{"Clip", {turns(2, {0}, {aboutZ(5)}), turns(4, {0}, {aboutZ(5)})}}}}
                                .build();
        QCOMPARE(jointOrder(model.skeleton, model.clips), std::vector({0, 1, 4, 2}));
    }

    static void theBindPoseUndoesAPosedRest() {
        const Skeleton straight = armPlan().build().skeleton;
        std::vector<Node> nodes(straight.nodes().begin(), straight.nodes().end());
        nodes[0].rest.rotation = aboutZ(20);
        nodes[1].rest.rotation = aboutZ(50);
        const Skeleton posed = must(Skeleton::create(nodes, {straight.skins()[0]}));
        Pose bind;
        evaluateBindPose(posed, bind);
        CHECK_NEAR(originOf(bind.model[2]), glm::vec3(2, 0, 0));
        CHECK_NEAR(bind.palette[2], glm::mat4(1));
    }

    static void decomposingGivesTheMatrixBack() {
        for (const glm::vec3& scale :
             {glm::vec3(1, 2, 3), glm::vec3(2, -1, 1), glm::vec3(0, 1, 2), glm::vec3(0, 0, 2), glm::vec3(0)}) {
            const glm::mat4 matrix = toMatrix({{1, 2, 3}, fromEulerDegrees({20, 90, -70}), scale});
            CHECK_NEAR(toMatrix(decompose(matrix)), matrix);
        }
        CHECK_NEAR(fromEulerDegrees({90, 0, 90}) * glm::vec3(0, 1, 0), glm::vec3(0, 0, 1));
        CHECK_WITHIN(toEulerDegrees(fromEulerDegrees({10, -20, 130})), glm::vec3(10, -20, 130), 1e-3);
        CHECK_WITHIN(toEulerDegrees(fromEulerDegrees({0, 120, 30})), glm::vec3(0, 120, 30), 1e-3);
    }

    static void travelAddsUpOverLoopsAndCanBeTakenOut() {
        RigPlan plan = bipedPlan();
        plan.nodes[0].rest.scale = glm::vec3(2);
        plan.clips = {{"Go", {moves(plan["hips"], {0, 1}, {{0, 1, 0}, {0, 1.5F, 1}})}}};
        const Model model = plan.build();
        QCOMPARE(detectTravelBone(model.skeleton, model.clips[0], 0.1F), plan["hips"]);
        CHECK_NEAR(travelAt(model.skeleton, model.clips[0], plan["hips"], 2.5), glm::vec3(0, 0, 5));
        CHECK_NEAR(travelAt(model.skeleton, model.clips[0], plan["hips"], -0.25), glm::vec3(0, 0, -0.5F));
        Pose pose;
        sampleClip(model.skeleton, model.clips.at(0), 0.5, pose.local);
        offsetBone(model.skeleton, plan["hips"], {0, 0, -1}, pose.local);
        finishPose(model.skeleton, pose);
        CHECK_NEAR(originOf(pose.model[plan["hips"]]), glm::vec3(0, 2.5F, 0));
    }
};

const Suite poseSuite = suiteOf<PoseTest>("pose");

} // namespace
} // namespace rigscope::test

#include "pose_test.moc"
