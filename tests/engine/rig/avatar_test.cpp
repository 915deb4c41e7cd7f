#include "engine/edit/recipe.h"
#include "engine/rig/face.h"
#include "engine/scene/compose.h"
#include "engine/scene/pose_evaluator.h"
#include "tests/support/fixtures.h"
#include "tests/support/format_fixtures.h"
#include "tests/support/vrm_fixtures.h"

namespace rigscope::test {
namespace {

Scene avatarScene(const GltfBuilder& file = avatarFile()) {
    return sceneOf(must(loadBytes(file.glb(), "avatar.vrm")));
}

Pose facePose(const Scene& scene, const std::function<void(Workspace&)>& change) {
    Workspace workspace = scene.workspace;
    change(workspace);
    return poseAt(scene.with(workspace), {}, 0);
}

glm::mat4 nodeIn(const Scene& scene, const Pose& pose, const char* name) {
    return must(modelTransform(scene.character->skeleton(), pose, name));
}

/// From the hair's root to its tip, with the springs on.
std::function<glm::vec3(double)> hairOf(const Scene& scene, const Clip& clip) {
    SceneMotion motion{.clip = clip};
    motion.springs = springsFor(scene, motion);
    return [scene, motion](double seconds) {
        const Pose pose = poseAt(scene, motion, seconds);
        return originOf(nodeIn(scene, pose, "tip")) - originOf(nodeIn(scene, pose, "hair"));
    };
}

Clip standingClip(const Scene& scene) {
    return must(Clip::create(scene.character->skeleton(), "Stand", {}, {}, 1));
}

class AvatarTest : public QObject {
    Q_OBJECT

private slots:
    static void expressionsDriveMorphsAndMaterials() {
        const Scene scene = avatarScene();
        CHECK_NEAR(facePose(scene,
                            [](Workspace& set) {
                                set.expressions = {{"blink", 0.5F}};
                            })
                       .local.morphWeights[0],
                   0.4);
        Workspace both = scene.workspace;
        both.expressions = {{"blink", 1}, {"happy", 0.25F}, {"unknown", 1}};
        const Pose pose = poseAt(scene.with(both), {}, 0);
        CHECK_NEAR(pose.local.morphWeights[0], 0.8 * 0.75);
        const Material skin = composeFrame(scene.with(both), pose).figures[0].materials.at(0);
        CHECK_NEAR(glm::vec3(skin.baseColor), glm::vec3(1, 0.75F, 0.75F));
        CHECK_NEAR(skin.texture(TextureRole::baseColor).uvTransform[2], glm::vec3(0.125F, 0, 1));

        const Scene blocking =
            avatarScene(avatarFile().set("extensions/VRMC_vrm/expressions/preset/happy/overrideBlink", R"("block")"));
        CHECK_NEAR(
            facePose(blocking, [&](Workspace& set) { set.expressions = both.expressions; }).local.morphWeights[0], 0);
    }

    static void eachEyeFollowsItsOwnRange() {
        const Scene scene = avatarScene();
        const auto sightOf = [&](const Pose& pose, const char* eye) {
            return glm::mat3(nodeIn(scene, pose, eye) * glm::inverse(nodeIn(scene, scene.character->rest, eye)))[2];
        };
        const auto turned = [](float left, float up) { return Camera{.yaw = left, .pitch = up}.axes()[2]; };
        const Pose aside = facePose(scene, [](Workspace& set) { set.gaze = {45, 90}; });
        CHECK_NEAR(sightOf(aside, "eye.l"), turned(10, 10));
        CHECK_NEAR(sightOf(aside, "eye.r"), turned(5, 10));
        const Pose aimed = facePose(scene, [](Workspace& set) { set.lookAt = {-1, 1, 1}; });
        CHECK_NEAR(sightOf(aimed, "eye.r"), turned(-10, 0));
    }

    static void hairSettlesBetweenItsStiffnessAndGravity() {
        const Scene scene = avatarScene();
        CHECK_WITHIN(hairOf(scene, standingClip(scene))(0.5), 0.5F * glm::normalize(glm::vec3(1, -1, 0)), 1e-3);
    }

    static void aColliderHoldsHairOff() {
        GltfBuilder file = avatarFile();
        file.set(
            "extensions/VRMC_springBone/colliders",
            R"([{"node": 1, "shape": {"capsule": {"offset": [0.5, -0.5, -1], "tail": [0.5, -0.5, 1], "radius": 0.4}}}])");
        file.set("extensions/VRMC_springBone/colliderGroups", R"([{"colliders": [0]}])");
        const Scene scene = avatarScene(file.set("extensions/VRMC_springBone/springs/0/colliderGroups", "[0]"));
        CHECK_WITHIN(hairOf(scene, standingClip(scene))(0.5), glm::vec3(0.5F, 0, 0), 0.005);
    }

    static void aTimeHasOnePoseHoweverItIsReached() {
        const Scene scene = avatarScene();
        const Clip& shake = scene.character->clips[0];
        const auto played = hairOf(scene, shake);
        const auto scrubbed = hairOf(scene, shake);
        std::vector<glm::vec3> forwards;
        for (int frame = 0; frame <= 50; ++frame) forwards.push_back(played(frame * 0.04));
        for (int frame = 50; frame >= 0; frame -= 7) QVERIFY(scrubbed(frame * 0.04) == forwards[frame]);
        // It trails behind the head, and loops as the clip does.
        QVERIFY(played(0.9).z < -0.05F && played(1.9).z > 0.05F);
        CHECK_WITHIN(played(0), played(2), 1e-3);
        CHECK_NEAR(glm::length(played(0.333)), 0.5);
    }

    static void aCentreTakesTheSwingOut() {
        const Scene scene = avatarScene(avatarFile().set("extensions/VRMC_springBone/springs/0/center", "1"));
        CHECK_WITHIN(hairOf(scene, scene.character->clips[0])(0.9).z, 0, 1e-4);
    }

    static void bakedSpringsPlayWithoutASimulation() {
        const Scene scene = avatarScene();
        const Model& model = *scene.character->model;
        const Clip baked = must(applyEdit(BakeSprings(), model, model.clips[0]));
        for (const double time : {0.0, 0.51, 1.7})
            CHECK_WITHIN(positionOf(model.skeleton, &baked, time, "tip") -
                             positionOf(model.skeleton, &baked, time, "hair"),
                         hairOf(scene, model.clips[0])(time), 1e-4);
        const Model arm = armPlan().build();
        CHECK_CONTAINS(failure(applyEdit(BakeSprings(), arm, arm.clips[0])), "no spring bones");
    }

    static void springsFollowAResize() {
        const Scene scene = avatarScene();
        const Scene doubled = sceneOf(must(applyEdit(Rescale{2}, *scene.character->model)));
        CHECK_WITHIN(hairOf(doubled, doubled.character->clips[0])(0.6),
                     2.F * hairOf(scene, scene.character->clips[0])(0.6), 1e-3);
    }

    static void vrmZeroIsReadInTheTermsOfOne() {
        const Scene scene = avatarScene(bareAvatar().set("extensionsUsed", R"(["VRM"])").set("extensions", R"({"VRM": {
            "firstPerson": {"lookAtTypeName": "BlendShape", "lookAtHorizontalOuter": {"xRange": 60, "yRange": 1}},
            "blendShapeMaster": {"blendShapeGroups": [
                {"name": "Left", "presetName": "lookleft", "binds": [{"mesh": 0, "index": 0, "weight": 50}]},
                {"name": "Broken", "binds": [{"mesh": 7, "index": 9}]}]},
            "secondaryAnimation": {
                "boneGroups": [{"stiffiness": 2, "bones": [4, 99], "colliderGroups": [0, 5]}],
                "colliderGroups": [{"node": 1, "colliders": [{"offset": {"x": 1, "y": 2, "z": 3}, "radius": 0.1}]}]},
            "materialProperties": [{"shader": "VRM/MToon", "keywordMap": {"_ALPHATEST_ON": true},
                "floatProperties": {"_ShadeShift": 0, "_ShadeToony": 0.5, "_OutlineWidthMode": 1, "_OutlineWidth": 0.2},
                "vectorProperties": {"_ShadeColor": [0.5, 1, 0, 1]}}]}})"));
        const Model& model = *scene.character->model;
        QCOMPARE(model.avatar.expressions.size(), 1);
        CHECK_NEAR(facePose(scene, [](Workspace& set) { set.gaze = {30, 0}; }).local.morphWeights[0], 0.25);
        QCOMPARE(model.avatar.springs.size(), 2);
        CHECK_NEAR(model.avatar.springs[1].tail, glm::vec3(0.07F, 0, 0));
        CHECK_NEAR(model.avatar.springs[1].stiffness, 2);
        CHECK_NEAR(model.avatar.colliders.at(0).from, glm::vec3(1, 2, -3));
        const Material& skin = model.materials[0];
        QVERIFY(skin.isToon && skin.alphaMode == AlphaMode::mask && model.warnings.empty());
        CHECK_WITHIN(skin.toon.shadeColor, glm::vec3(0.218F, 1, 0), 0.005);
        CHECK_NEAR(glm::vec3(skin.toon.toony, skin.toon.shadingShift, skin.toon.outlineWidth),
                   glm::vec3(0.75F, -0.25F, 0.002F));
    }
};

const Suite avatarSuite = suiteOf<AvatarTest>("avatar");

} // namespace
} // namespace rigscope::test

#include "avatar_test.moc"
