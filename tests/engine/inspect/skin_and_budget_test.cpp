#include "engine/edit/range_of_motion.h"
#include "engine/inspect/budget.h"
#include "engine/inspect/stretch.h"
#include "engine/rig/humanoid.h"
#include "resources/sample/sample.h"
#include "tests/support/fixtures.h"

namespace rigscope::test {
namespace {

class SkinAndBudgetTest : public QObject {
    Q_OBJECT

private slots:
    static void aVertexListsItsBonesStrongestFirst() {
        const RigPlan plan = armPlan();
        Model model = plan.build();
        std::ranges::copy(std::array<Influence, 4>{{{0, 0.1F}, {2, 0.2F}, {1, 0}, {2, 0.1F}}},
                          model.meshes[0].primitives[0].influences.begin());
        const std::vector<BoneShare> bones = bonesOf(model, {});
        QCOMPARE(bones.size(), 2);
        QVERIFY(bones[0].node == plan["hand"] && bones[1].node == plan["shoulder"]);
        CHECK_NEAR(bones[0].share, 0.75);
        CHECK_NEAR(bones[1].share, 0.25);
    }

    static void stretchIsTheRatioOfAnEdgesLengthAndTheWorstFrameIsFound() {
        RigPlan plan = armPlan();
        plan.clips = {{"Reach", {moves(plan["hand"], {0, 0.5F, 1}, {{1, 0, 0}, {2, 0, 0}, {0.25F, 0, 0}})}}};
        Model model = plan.build();
        // The edge from the elbow to the hand is 1 m long at rest.
        model.meshes[0].primitives = {{.indices = {0, 1, 2},
                                       .positions = {{1, 0, 0}, {2, 0, 0}, {1, 1, 0}},
                                       .influencesPerVertex = 1,
                                       .influences = {{1, 1}, {2, 1}, {1, 1}}}};
        const StretchGauge gauge(std::make_shared<const Model>(model));
        Pose pose;
        for (const auto& [time, ratio] : {std::pair(0.0, 1.0), {0.5, 2.0}, {1.0, 0.25}}) {
            evaluatePose(model.skeleton, &model.clips[0], time, pose);
            CHECK_WITHIN(gauge.measure(pose)[0][0][0], ratio, 0.01);
        }
        const StretchGauge::Worst worst = gauge.findWorst(model.clips[0], 30);
        CHECK_NEAR(worst.time, 1);
        CHECK_WITHIN(worst.ratio, 0.25, 0.01);
        QCOMPARE(gauge.findWorst(model.clips[0], 30, {true}).ratio, 1);
    }

    static void aHumanoidsRangeOfMotionBendsAsAPersonDoes() {
        const Model model = sample::brute();
        const Humanoid humanoid = must(findHumanoid(model));
        const Clip clip = must(rangeOfMotion(model, &humanoid));
        const Pose rest = restPose(model.skeleton);
        Pose pose;
        const auto moved = [&](Role role) {
            return originOf(pose.model[humanoid.node(role)]) - originOf(rest.model[humanoid.node(role)]);
        };
        int elbows = 0;
        int knees = 0;
        for (int second = 0; second < clip.duration(); ++second) {
            evaluatePose(model.skeleton, &clip, second, pose);
            CHECK_NEAR(moved(Role::leftHand) + moved(Role::rightFoot), glm::vec3(0));
            evaluatePose(model.skeleton, &clip, second + 0.5, pose);
            // It faces +z. Forearms go forwards and shins backwards, and the right side mirrors the left.
            if (glm::length(moved(Role::leftLowerArm)) < 1e-4F && glm::length(moved(Role::leftHand)) > 0.1F) {
                QVERIFY(moved(Role::leftHand).z > 0.1F);
                CHECK_WITHIN(moved(Role::rightHand), moved(Role::leftHand) * glm::vec3(-1, 1, 1), 1e-3);
                ++elbows;
            }
            if (glm::length(moved(Role::leftLowerLeg)) < 1e-4F && glm::length(moved(Role::leftFoot)) > 0.1F) {
                QVERIFY(moved(Role::leftFoot).z < -0.1F && moved(Role::rightFoot).z < -0.1F);
                ++knees;
            }
        }
        QVERIFY(elbows == 1 && knees == 1);
    }

    static void anyOtherRigBendsEveryBoneButItsRoot() {
        const Model worm = wormPlan("segment", 12).build();
        const Clip clip = must(rangeOfMotion(worm, nullptr));
        QCOMPARE(clip.channels().size(), 11);
        QVERIFY(!clip.curveOf(must(worm.skeleton.find("segment0")), Property::rotation));
        CHECK_CONTAINS(failure(rangeOfMotion(sample::sword(), nullptr)), "no bones");
    }

    static void aBudgetCountsWhatIsDrawn() {
        Model model = armPlan().build();
        model.images = {std::make_shared<const Image>(Image{1024, 1024}), std::make_shared<const Image>(Image{64, 64})};
        model.materials.resize(2);
        model.materials[0].texture(TextureRole::baseColor).image = 0;
        model.materials[0].texture(TextureRole::emissive).image = 0;
        model.materials[1].texture(TextureRole::baseColor).image = 1;
        model.meshes[0].primitives[0].material = 0;
        // 4 x 2, 2 x 1 and 1 x 1 pixels; and 4 MiB with a third more for the mipmaps.
        QCOMPARE(textureBytes({4, 2}), 44);
        QCOMPARE(costOf(model), (Budget{3, 3, 1, 6}));
        QVERIFY(checkBudget(model, {3, 3, 1, 6}).empty());
        const Findings over = checkBudget(model, {.triangles = 2, .textureMemory = 5});
        QCOMPARE(withId(over, "over-budget").size(), 2);
        QCOMPARE(over[1].message, "It has 6 MiB of textures, over the budget of 5.");
    }
};

const Suite skinAndBudgetSuite = suiteOf<SkinAndBudgetTest>("skin_and_budget");

} // namespace
} // namespace rigscope::test

#include "skin_and_budget_test.moc"
