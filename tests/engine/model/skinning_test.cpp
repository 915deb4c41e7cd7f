#include "engine/inspect/engine_limits.h"
#include "engine/model/bounds.h"
#include "tests/support/fixtures.h"

namespace rigscope::test {
namespace {

class SkinningTest : public QObject {
    Q_OBJECT

private slots:
    static void weightsAreNormalizedButKeptAsAuthored() {
        Model arm = armPlan().build();
        Primitive& mesh = arm.meshes[0].primitives[0];
        mesh.positions[0] = {2, 0, 0};
        mesh.influences[0] = {0, 1.5F};
        mesh.influences[1] = {1, 0.5F};
        CHECK_NEAR(verticesOf(arm, arm.clips.at(0), 1)[0], glm::vec3(1.75F, 0.25F, 0));
        QCOMPARE(mesh.influencesOf(0)[0].weight, 1.5F);

        const Model cut = withInfluenceLimit(arm, 1);
        CHECK_NEAR(verticesOf(cut, cut.clips.at(0), 1)[0], glm::vec3(2, 0, 0));
        Pose pose;
        evaluatePose(arm.skeleton, arm.clips.at(0), 1, pose);
        CHECK_NEAR(cutDisplacement(mesh, 0, pose.palette, 1), std::sqrt(0.125));
        QCOMPARE(cutDisplacement(mesh, 0, pose.palette, 2), 0);
    }

    static void morphsComeBeforeSkinning() {
        RigPlan plan = armPlan();
        plan.nodes[0].morphs = {{"long", 0.5F}};
        Model arm = plan.build();
        arm.instances[0].node = 0;
        arm.meshes[0].primitives[0].morphTargets = {{std::vector(9, glm::vec3(1, 0, 0))}};
        CHECK_NEAR(verticesOf(arm, arm.clips.at(0), 1)[6], glm::vec3(1, 1.5F, 0));
    }

    static void quickBoundsHoldEveryVertex() {
        for (unsigned seed = 0; seed < 10; ++seed) {
            std::mt19937 random(seed);
            const Model model = randomPlan(random, 12).build();
            Pose pose;
            evaluatePose(model.skeleton, model.clips.at(0), 0.3, pose);
            const Bounds exact = poseBounds(model, pose);
            const Bounds quick = QuickBounds(model).of(pose);
            QVERIFY(glm::all(glm::lessThanEqual(quick.min, exact.min + 1e-5F)) &&
                    glm::all(glm::greaterThanEqual(quick.max, exact.max - 1e-5F)));
            QVERIFY(quick.radius() < 1.5F * exact.radius());
        }
    }

    static void anEngineBakesCurvesAndDropsChannels() {
        RigPlan plan = bipedPlan();
        const auto cubic = std::make_shared<Curve>(
            Curve{Interpolation::cubicSpline, 3, {0, 1}, {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0}});
        plan.clips = {
            {"Ease", {{plan["hips"], Property::translation, cubic}, moves(plan["Armature"], {0}, {{5, 0, 0}})}}};
        const Model model = plan.build();
        const Clip played = asPlayedBy({.name = "test", .playsNodeChannels = false, .bakesCurvesAt = 2}, model.skeleton,
                                       model.clips[0]);
        CHECK_NEAR(positionOf(model.skeleton, model.clips.at(0), 0.25, "hips").x, 5.15625);
        CHECK_NEAR(positionOf(model.skeleton, &played, 0.25, "hips").x, 0.25);
    }
};

const Suite skinningSuite = suiteOf<SkinningTest>("skinning");

} // namespace
} // namespace rigscope::test

#include "skinning_test.moc"
