#include "engine/inspect/version_diff.h"
#include "engine/model/triangle_tree.h"
#include "tests/support/revised_sample.h"

#include <fmt/ranges.h>

namespace rigscope::test {
namespace {

VersionDiff changesBetween(const Model& older, const Model& newer) {
    return diffVersions({older, older.clips}, {newer, newer.clips});
}

std::string aspectsOf(const VersionDiff& diff) {
    return diff.meshes.size() == 1 ? fmt::format("{}", fmt::join(diff.meshes[0].aspects, "; ")) : "not one mesh";
}

/// A square of 1 m in the plane z = `z`, cut into `cuts` strips.
Model strips(std::uint32_t cuts, float z) {
    Model model = armPlan().build();
    Primitive square;
    for (std::uint32_t cut = 0; cut <= cuts; ++cut) {
        const float x = static_cast<float>(cut) / static_cast<float>(cuts);
        square.positions.insert(square.positions.end(), {{x, 0, z}, {x, 1, z}});
        if (const std::uint32_t at = 2 * cut; cut < cuts)
            square.indices.insert(square.indices.end(), {at, at + 2, at + 1, at + 1, at + 2, at + 3});
    }
    model.meshes[0].primitives = {square};
    return model;
}

class VersionsTest : public QObject {
    Q_OBJECT

private slots:
    static void equalExportsHaveNoChanges() {
        const VersionDiff diff = changesBetween(sample::mannequin(), sample::mannequin());
        QVERIFY(diff.motion.empty() && diff.meshes.empty() && diff.bones.empty() && diff.leftOut.empty());
    }

    static void aRotatedArmAndAWiderMeshAreNamed() {
        const Model newer = revisedMannequin();
        const VersionDiff diff = changesBetween(sample::mannequin(), newer);
        QCOMPARE(diff.motion.size(), 1);
        QCOMPARE(newer.clips[diff.motion[0].clip].name(), "Run");
        QCOMPARE(newer.skeleton.label(diff.motion[0].node), "upperarm.l");
        CHECK_WITHIN(diff.motion[0].degrees, 46, 0.01);
        QCOMPARE(aspectsOf(diff), "shape");
        QCOMPARE(diff.meshes[0].instance, 1);
        CHECK_WITHIN(diff.meshes[0].distance, 0.0098, 2e-4);
    }

    static void clipsAreListedWorstFirstWithTheirMoment() {
        RigPlan plan = armPlan();
        const Model older = plan.build();
        plan.clips[0].second = {turns(plan["elbow"], {0, 0.5F, 1}, {aboutZ(0), aboutZ(55), aboutZ(90)})};
        plan.clips[1].second = {moves(plan["shoulder"], {0, 2}, {{0, 0, 0}, {0, 2.5F, 0}})};
        const VersionDiff diff = changesBetween(older, plan.build());
        QCOMPARE(diff.motion.size(), 2);
        QVERIFY(diff.motion[0].clip == 1 && diff.motion[0].node == plan["shoulder"]);
        CHECK_NEAR(diff.motion[0].distance, 0.5);
        CHECK_NEAR(diff.motion[0].time, 2);
        QCOMPARE(diff.motion[1].node, plan["elbow"]);
        CHECK_NEAR(diff.motion[1].time, 0.5);
        CHECK_WITHIN(diff.motion[1].degrees, 10, 0.01);
        // The far corner of the hand's triangle is 1.2 m from the elbow.
        CHECK_NEAR(diff.motion[1].distance, 2 * 1.2 * std::sin(glm::radians(5.0)));
    }

    static void otherKeysForTheSameMotionAreNoChange() {
        RigPlan plan = armPlan();
        const Model older = plan.build();
        plan.clips[0].second = {turns(plan["elbow"], {0, 0.25F, 1}, {aboutZ(0), -aboutZ(22.5F), aboutZ(90)})};
        QVERIFY(changesBetween(older, plan.build()).motion.empty());
    }

    static void aBoneThatRestsElsewhereIsListed() {
        RigPlan plan = armPlan();
        const Model older = plan.build();
        plan.node("hand").rest = {.translation = {1.25F, 0, 0}, .rotation = aboutZ(30)};
        const VersionDiff diff = changesBetween(older, plan.build());
        QCOMPARE(diff.bones.size(), 1);
        QCOMPARE(diff.bones[0].node, plan["hand"]);
        CHECK_WITHIN(diff.bones[0].degrees, 30, 0.01);
        CHECK_NEAR(diff.bones[0].distance, 0.25);
        QVERIFY(diff.motion.empty());
    }

    static void weightsMorphsAndMaterialsCountWithoutMovingAnything() {
        const Model older = sample::mannequin();
        Model newer = older;
        Primitive& eyes = newer.meshes[1].primitives[0];
        eyes.influences[0].joint = 0;
        for (glm::vec3& offset : eyes.morphTargets[0].positions) offset /= 2;
        newer.materials[eyes.material].roughness = 0.1F;
        QCOMPARE(aspectsOf(changesBetween(older, newer)), "weights; morph targets; material");
    }

    static void anotherJointOrderIsNoChange() {
        const RigPlan plan = bipedPlan();
        const Model older = plan.build();
        Model newer = older;
        std::vector<Skin> skins(older.skeleton.skins().begin(), older.skeleton.skins().end());
        std::ranges::reverse(skins[0].joints);
        std::ranges::reverse(skins[0].inverseBinds);
        for (Influence& influence : newer.meshes[0].primitives[0].influences)
            influence.joint = static_cast<std::uint32_t>(plan.joints.size()) - 1 - influence.joint;
        newer.skeleton = must(Skeleton::create({older.skeleton.nodes().begin(), older.skeleton.nodes().end()}, skins));
        newer.clips = {};
        for (const auto& [name, channels] : plan.clips)
            newer.clips.add(must(Clip::create(newer.skeleton, name, channels)));
        const VersionDiff diff = changesBetween(older, newer);
        QVERIFY(diff.motion.empty() && diff.meshes.empty() && diff.bones.empty());
    }

    static void otherVerticesAreComparedByTheirSurface() {
        const VersionDiff finer = changesBetween(strips(1, 0), strips(7, 0));
        QCOMPARE(aspectsOf(finer), "vertices");
        CHECK_NEAR(finer.meshes[0].distance, 0);
        CHECK_CONTAINS(finer.leftOut.at(0), "16 vertices instead of 4");

        const VersionDiff lifted = changesBetween(strips(1, 0), strips(7, 0.25F));
        QCOMPARE(aspectsOf(lifted), "shape; vertices");
        for (const float apart : lifted.restDistances[0][0]) CHECK_NEAR(apart, 0.25);
    }

    static void whatOnlyOneVersionHasIsLeftOutAndNamed() {
        RigPlan plan = armPlan();
        const Model older = plan.build();
        plan.node("hand").name = "claw";
        plan.clips[0].second = {turns(plan["elbow"], {0, 1}, {aboutZ(0), aboutZ(60)})};
        plan.clips[1].first = "Fly";
        const VersionDiff diff = changesBetween(older, plan.build());
        QVERIFY(diff.added.bones == std::vector<std::string>{"claw"} &&
                diff.removed.bones == std::vector<std::string>{"hand"});
        QVERIFY(diff.added.clips == std::vector<std::string>{"Fly"} &&
                diff.removed.clips == std::vector<std::string>{"Rise"});
        QCOMPARE(diff.leftOut.size(), 4);
        CHECK_WITHIN(diff.motion.at(0).degrees, 30, 0.01);
    }

    static void vertexDistancesFollowThePoses() {
        const Model model = armPlan().build();
        Pose risen;
        evaluatePose(model.skeleton, &model.clips[1], 1.5, risen);
        const VertexValues distances =
            distancesInPose(changesBetween(model, model), model, restPose(model.skeleton), model, risen);
        QCOMPARE(distances[0][0].size(), 9);
        for (const float apart : distances[0][0]) CHECK_NEAR(apart, 1.5);
    }

    static void theTreeFindsTheNearestTriangle() {
        const Triangle corner = {{{0, 0, 0}, {2, 0, 0}, {0, 2, 0}}};
        CHECK_NEAR(TriangleTree({corner}).distanceTo({0.5F, 0.5F, 3}), 3);
        CHECK_NEAR(TriangleTree({corner}).distanceTo({1, -3, 4}), 5);
        CHECK_NEAR(TriangleTree({corner}).distanceTo({5, -4, 0}), 5);
        QVERIFY(std::isinf(TriangleTree({}).distanceTo({})));

        for (const unsigned count : {5U, 16U, 17U, 33U, 300U}) {
            std::mt19937 random(count);
            std::uniform_real_distribution<float> within(-1, 1);
            const auto point = [&] { return glm::vec3{within(random), within(random), within(random)}; };
            std::vector<Triangle> triangles(count);
            for (Triangle& triangle : triangles) {
                const glm::vec3 at = point();
                triangle = {at, at + point() / 5.F, at + point() / 5.F};
            }
            const TriangleTree tree(triangles);
            for (int round = 0; round < 20; ++round) {
                const glm::vec3 from = point();
                float nearest = INFINITY;
                for (const Triangle& one : triangles) nearest = std::min(nearest, TriangleTree({one}).distanceTo(from));
                CHECK_NEAR(tree.distanceTo(from), nearest);
            }
        }
    }
};

const Suite versionsSuite = suiteOf<VersionsTest>("versions");

} // namespace
} // namespace rigscope::test

#include "versions_test.moc"
