#include "engine/anim/player.h"
#include "engine/scene/blend_preview.h"
#include "tests/support/allocations.h"
#include "tests/support/fixtures.h"

namespace rigscope::test {
namespace {

/// One node with one morph target. "Zero", "Ten" and "Twenty" hold it at that x; "Ramp" moves it one metre a second for
/// four seconds; "Smile" keys only the morph, at 1; "Turn" only the rotation, at 90 degrees.
Model dial() {
    const auto holdAt = [](float x) { return moves(0, {0, 1}, {{x, 0, 0}, {x, 0, 0}}); };
    return RigPlan{{{"dial", noNode, {{2, 0, 0}}, {{"smile", 0.5F}}}},
                   {},
                   {{"Zero", {holdAt(0)}},
                    {"Ten", {holdAt(10)}},
                    {"Twenty", {holdAt(20)}},
                    {"Ramp", {moves(0, {0, 4}, {{0, 0, 0}, {4, 0, 0}})}},
                    {"Smile", {morphs(0, {0}, {1})}},
                    {"Turn", {turns(0, {0}, {aboutZ(90)})}}}}
        .build();
}

LocalPose poseOf(const Model& model, const Player& player) {
    LocalPose pose;
    if (!player.sample(model.skeleton, model.clips, pose)) throw std::logic_error("the player's clips do not fit");
    return pose;
}

float xOf(const LocalPose& pose) {
    return pose.transforms[0].translation.x;
}

double poseGap(const LocalPose& a, const LocalPose& b) {
    double worst = 0;
    for (std::size_t node = 0; node < a.transforms.size(); ++node)
        worst = std::max(worst, gap(toMatrix(a.transforms[node]), toMatrix(b.transforms[node])));
    return worst;
}

std::vector<float> spaceWeights(const std::vector<glm::vec2>& points, glm::vec2 at) {
    std::vector<float> weights(points.size());
    blendSpaceWeights(points, at, weights);
    return weights;
}

class BlendingTest : public QObject {
    Q_OBJECT

private slots:
    static void aCrossfadeAdvancesBothAndEndsOnItsTarget() {
        const Model model = dial();
        Player player;
        player.play(model.clips, "Ramp");
        player.advance(1);
        QVERIFY(player.blendTo(model.clips, "Ten", 2));
        player.advance(0.5);
        QVERIFY(player.blendTo(model.clips, "Ten", 9) && !player.blendTo(model.clips, "Fly", 1));
        QVERIFY(player.isBlending() && player.blendProgress() == 0.25F && player.clip() == 3 &&
                player.blendTarget() == 1);
        CHECK_NEAR(xOf(poseOf(model, player)), (0.75 * 1.5) + (0.25 * 10));
        player.advance(1.75);
        QVERIFY(!player.isBlending() && player.clip() == 1 && player.time() == 0.25);
    }

    static void playCancelsAndZeroSecondsCuts() {
        const Model model = dial();
        Player player;
        player.blendTo(model.clips, "Ten", 1);
        player.advance(0.5);
        CHECK_NEAR(xOf(poseOf(model, player)), 6);
        player.play(model.clips, "Zero");
        QVERIFY(!player.isBlending() && xOf(poseOf(model, player)) == 0);
        player.blendTo(model.clips, "Twenty", 0);
        QVERIFY(!player.isBlending() && player.clip() == 2);
    }

    static void aNewTargetInMidFadeDoesNotPop() {
        const Model model = dial();
        Player player;
        player.play(model.clips, "Zero");
        player.blendTo(model.clips, "Ten", 1);
        player.advance(0.5);
        player.blendTo(model.clips, "Twenty", 1);
        CHECK_NEAR(xOf(poseOf(model, player)), 5);
        player.advance(0.25);
        CHECK_NEAR(xOf(poseOf(model, player)), (0.75 * 7.5) + (0.25 * 20));
        // Far more targets than it has room for, each frame another.
        for (int frame = 0; frame < 100; ++frame) {
            const float before = xOf(poseOf(model, player));
            player.blendTo(model.clips, frame % 3, 1);
            CHECK_WITHIN(xOf(poseOf(model, player)), before, 20.0 / 60);
            player.advance(1.0 / 60);
        }
    }

    static void whatOnlyOneClipHasBlendsWithRest() {
        const Model model = dial();
        Player player;
        player.play(model.clips, "Smile");
        player.blendTo(model.clips, "Turn", 3);
        player.advance(1);
        CHECK_NEAR(poseOf(model, player).morphWeights[0], 1 - (0.5 / 3));
        CHECK_NEAR(poseOf(model, player).transforms[0].rotation, aboutZ(30));
    }

    static void weightsCountInProportion() {
        const Model model = dial();
        LocalPose pose;
        const auto mixed = [&](float a, float b, float c) {
            sampleWeighted(model.skeleton,
                           std::vector<WeightedClip>{
                               {model.clips.at(0), 0, a}, {model.clips.at(1), 0, b}, {model.clips.at(2), 0, c}},
                           pose);
            return xOf(pose);
        };
        CHECK_NEAR(mixed(1, 2, 5), 15);
        QCOMPARE(mixed(0, 0, 0), 2);
        QCOMPARE(mixed(-1, 1, NAN), 10);
    }

    static void layersFollowTheirMasks() {
        const Model arm = armPlan().build();
        const LocalPose rest = restPose(arm.skeleton).local;
        LocalPose layer = rest;
        for (Transform& transform : layer.transforms) transform.rotation = aboutZ(80);
        LocalPose pose = rest;
        QVERIFY(applyLayer(arm.skeleton, layer, {0.5F, std::array{0.F, 0.5F, 1.F, 0.F}}, pose));
        for (int node = 0; node < 3; ++node)
            CHECK_NEAR(pose.transforms[node].rotation, aboutZ(20.F * static_cast<float>(node)));
        QVERIFY(!applyLayer(arm.skeleton, layer, {1, std::array{1.F}}, pose));
    }

    static void anAdditiveLayerAddsItsDifference() {
        const Skeleton skeleton = dial().skeleton;
        const glm::quat tipped = fromEulerDegrees({90, 0, 0});
        LocalPose pose{{{{1, 0, 0}, tipped, glm::vec3(2)}}, {0.25F}};
        QVERIFY(applyAdditive(skeleton, {{{{0, 7, 0}, aboutZ(70), {9, 1, 1}}}, {0.75F}},
                              {{{{0, 3, 0}, aboutZ(10), {3, 1, 0}}}, {0.25F}}, {0.5F}, pose));
        CHECK_NEAR(toMatrix(pose.transforms[0]), toMatrix({{1, 2, 0}, tipped * aboutZ(30), {4, 2, 2}}));
        QCOMPARE(pose.morphWeights[0], 0.5F);
    }

    static void blendSpacesWeighTheirNeighbours() {
        const std::vector<glm::vec2> line = {{4, 0}, {0, 0}, {2, 0}};
        QCOMPARE(spaceWeights(line, {2.5F, 0}), std::vector({0.25F, 0.F, 0.75F}));
        QCOMPARE(spaceWeights(line, {2.5F, 9}), std::vector({0.25F, 0.F, 0.75F}));
        QCOMPARE(spaceWeights(line, {-5, 0}), std::vector({0.F, 1.F, 0.F}));
        const std::vector<glm::vec2> square = {{0, 0}, {1, 0}, {0, 1}, {1, 1}};
        QCOMPARE(spaceWeights(square, {0.5F, 0.5F}), std::vector(4, 0.25F));
        QCOMPARE(spaceWeights(square, {1, 0.25F}), std::vector({0.F, 0.75F, 0.F, 0.25F}));
        QCOMPARE(spaceWeights({{1, 1}, {1, 1}}, {3, 0}), std::vector(2, 0.5F));
    }

    static void aTransitionEasesAndMatchesPhases() {
        for (const auto& [easing, weight] : {std::pair(Easing::linear, 0.25F),
                                             {Easing::smooth, 0.15625F},
                                             {Easing::easeIn, 0.0625F},
                                             {Easing::easeOut, 0.4375F}})
            QCOMPARE((Transition{1, 2, easing}.at(1.5, 1, 1).weight), weight);
        const Transition::Moment free = Transition{1, 2, Easing::linear, false}.at(2.25, 2, 1);
        QVERIFY(free.timeA == 0.25 && free.timeB == 0.25);
        // Half a cycle before the fade, 1.5 cycles within it, and a quarter after.
        const Transition::Moment matched = Transition{1, 2, Easing::smooth}.at(3.25, 2, 1);
        QVERIFY(matched.timeA == 0.5 && matched.timeB == 0.25 && matched.weight == 1);
        const Transition::Moment still = Transition{1, 0}.at(1, 0, 0);
        QVERIFY(still.timeA == 0 && still.timeB == 0 && still.weight == 1);
    }

    static void previewsOfBadSetupsStayFinite() {
        const Scene scene = sceneOf(dial());
        const ClipRef still = scene.character->refOf(5);
        const ClipRef gone{"rig.glb", "Gone"};
        for (const BlendKind kind :
             {BlendKind::transition, BlendKind::mix, BlendKind::line, BlendKind::plane, BlendKind::layers})
            for (const ClipRef& clip : {still, gone}) {
                const BlendSpace spot{{{clip}, {clip}}};
                const BlendPreview preview(scene.character, {.kind = kind,
                                                             .a = clip,
                                                             .b = clip,
                                                             .transition = {0, -1},
                                                             .line = spot,
                                                             .plane = spot,
                                                             .layers = {{clip, 0, true}}});
                LocalPose pose;
                preview.sample(0.5, pose);
                CHECK_NEAR(pose.transforms[0].rotation, aboutZ(clip == still ? 90 : 0));
                QVERIFY(std::isfinite(preview.duration()) && preview.problem().empty() == (clip == still));
            }
    }

    static void aMixMatchesPhases() {
        const Scene scene = sceneOf(dial());
        const BlendPreview preview(
            scene.character, {.kind = BlendKind::mix, .a = scene.character->refOf(1), .b = scene.character->refOf(3)});
        QCOMPARE(preview.duration(), 2.5);
        LocalPose pose;
        preview.sample(1.25, pose);
        CHECK_NEAR(xOf(pose), (10 + 2) / 2.0);
    }

    static void endsGiveTheInputsAndSignsChangeNothing() {
        for (unsigned seed = 0; seed < 30; ++seed) {
            std::mt19937 random(seed);
            const Model model = randomPlan(random, 8).build();
            LocalPose a;
            LocalPose b;
            sampleClip(model.skeleton, model.clips.at(0), 0.1, a);
            sampleClip(model.skeleton, model.clips.at(0), 0.9, b);
            LocalPose negated = b;
            for (Transform& transform : negated.transforms) transform.rotation = -transform.rotation;
            const auto allKinds = [&](const LocalPose& other, float weight) {
                std::vector results(4, a);
                blendPoses(a, other, weight, results[0]);
                blendClip(model.skeleton, model.clips[0], 0.9, weight, results[1]);
                applyLayer(model.skeleton, other, {weight}, results[2]);
                applyAdditive(model.skeleton, other, a, {weight}, results[3]);
                return results;
            };
            for (std::size_t kind = 0; kind < 4; ++kind) {
                QVERIFY(poseGap(allKinds(b, 0)[kind], a) < 1e-5 && poseGap(allKinds(b, 1)[kind], b) < 1e-5);
                QVERIFY(poseGap(allKinds(negated, 0.3F)[kind], allKinds(b, 0.3F)[kind]) < 1e-5);
            }
        }
    }

    static void blendingAllocatesNothing() {
        const Model model = dial();
        Pose pose = restPose(model.skeleton);
        LocalPose layer = pose.local;
        const std::vector<ClipEvent> events = {{1, 0.5F, "step"}};
        int heard = 0;
        const EventHandler count = [&heard](const ClipEvent&) { ++heard; };
        Player player;
        QCOMPARE(allocationsIn([&] {
                     for (int frame = 0; frame < 300; ++frame) {
                         player.blendTo(model.clips, frame / 40 % 6, 1);
                         player.advance(1.0 / 60, events, count);
                         evaluatePose(model.skeleton, model.clips, player, pose);
                         sampleWeighted(
                             model.skeleton,
                             std::array{WeightedClip{model.clips.at(3), 1, 1}, WeightedClip{model.clips.at(4), 0, 2}},
                             layer);
                         applyLayer(model.skeleton, layer, {0.5F}, pose.local);
                         applyAdditive(model.skeleton, layer, layer, {0.5F}, pose.local);
                     }
                 }),
                 0);
        QVERIFY(heard > 0);
    }
};

const Suite blendingSuite = suiteOf<BlendingTest>("blending");

} // namespace
} // namespace rigscope::test

#include "blending_test.moc"
