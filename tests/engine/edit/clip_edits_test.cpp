#include "engine/edit/recipe.h"
#include "engine/inspect/check.h"
#include "engine/inspect/motion.h"
#include "engine/io/rewrite_glb.h"
#include "engine/model/bounds.h"
#include "tests/support/faulty_rig.h"
#include "tests/support/fixtures.h"
#include "tests/support/takes.h"

namespace rigscope::test {
namespace {

Clip afterEdits(const ClipRecipe& recipe, const Model& model, const Clip& clip) {
    const DerivedClip derived = applyRecipe(recipe, model, clip);
    if (!derived.skipped.empty()) throw std::runtime_error(derived.skipped.begin()->second.cause);
    return derived.clip;
}

/// The furthest that a vertex is apart, at times that lie on no key.
double motionGap(const Model& model, const Clip& a, const Clip& b, int samples = 23) {
    double furthest = gap(a.duration(), b.duration());
    for (int sample = 0; sample < samples; ++sample) {
        const double time = a.duration() * (sample + 0.43) / samples;
        const std::vector<glm::vec3> ours = verticesOf(model, &a, time);
        const std::vector<glm::vec3> theirs = verticesOf(model, &b, time);
        for (std::size_t vertex = 0; vertex < ours.size(); ++vertex)
            furthest = std::max(furthest, gap(ours[vertex], theirs[vertex]));
    }
    return furthest;
}

Model rigWithKeys(unsigned seed) {
    constexpr std::array kinds = {Fault::cubicKeys, Fault::steppedKeys, Fault::mixedInterpolation,
                                  Fault::channelEndsEarly, Fault::sparseRotations};
    return must(decodeGlb(faultyRig(seed, {kinds.at(seed % kinds.size()), Fault::armatureMoved, Fault::morphTarget}),
                          "keys.glb"));
}

/// The biped with every bone's axes rotated at random, and a clip that moves and rotates them all.
Model bipedOnRandomAxes(unsigned seed) {
    std::mt19937 random(seed);
    RigPlan plan = bipedPlan();
    const RigPlan noise = randomPlan(random, static_cast<int>(plan.nodes.size()));
    plan.clips[0].second.assign(noise.clips[0].second.begin() + 2, noise.clips[0].second.end());
    for (std::size_t index = 1; index < plan.nodes.size(); ++index) {
        Node& node = plan.nodes[index];
        const glm::quat back =
            node.parent == 0 ? Transform().rotation : glm::conjugate(noise.nodes[node.parent].rest.rotation);
        node.rest = {back * node.rest.translation, back * noise.nodes[index].rest.rotation};
    }
    return plan.build();
}

glm::vec3 boneAt(const Model& model, const Clip& clip, double time, std::string_view bone) {
    return positionOf(model.skeleton, &clip, time, bone);
}

class ClipEditsTest : public QObject {
    Q_OBJECT

private slots:
    static void mirroringSwapsTheSidesOnAnyBoneAxesAndTwiceChangesNothing() {
        for (unsigned seed = 0; seed < 10; ++seed) {
            const Model model = bipedOnRandomAxes(seed);
            const Clip mirrored = afterEdits({Mirror()}, model, model.clips[0]);
            for (const auto& [bone, twin] : {std::pair("hand.l", "hand.r"), {"foot.r", "foot.l"}, {"head", "head"}})
                CHECK_WITHIN(boneAt(model, mirrored, 0.6, bone),
                             boneAt(model, model.clips[0], 0.6, twin) * glm::vec3(-1, 1, 1), 1e-4);
            QVERIFY(motionGap(model, model.clips[0], afterEdits({Mirror()}, model, mirrored)) < 1e-4);
            const Model uneven = rigWithKeys(seed);
            QVERIFY(motionGap(uneven, uneven.clips[0], afterEdits({Mirror(), Mirror()}, uneven, uneven.clips[0])) <
                    1e-4);
        }
        const Model worm = wormPlan("bone", 4).build();
        CHECK_CONTAINS(failure(applyEdit(Mirror(), worm, worm.clips[0])), "no left and right");
    }

    static void timeRunsBackwardsOrFasterWithEveryKindOfKey() {
        for (unsigned seed = 0; seed < 10; ++seed) {
            const Model model = rigWithKeys(seed);
            const Clip& clip = model.clips[0];
            const Clip reversed = afterEdits({Reverse()}, model, clip);
            const Clip fast = afterEdits({ChangeSpeed{4}}, model, clip);
            for (const double time : {0.03, 0.41, 0.97}) {
                CHECK_WITHIN(boneAt(model, reversed, 1 - time, "handL"), boneAt(model, clip, time, "handL"), 1e-4);
                CHECK_WITHIN(boneAt(model, fast, time / 4, "handL"), boneAt(model, clip, time, "handL"), 1e-4);
            }
            QVERIFY(motionGap(model, clip, afterEdits({Reverse()}, model, reversed)) < 1e-4);
        }
    }

    static void plainKeysAreLinearLastToTheEndAndKeepTheMotion() {
        for (unsigned seed = 0; seed < 10; ++seed) {
            const Model model = rigWithKeys(seed);
            const Clip plain = afterEdits({PlainKeys()}, model, model.clips[0]);
            for (const Channel& channel : plain.channels())
                QVERIFY(channel.curve->interpolation == Interpolation::linear && channel.curve->times.back() == 1);
            QVERIFY(motionGap(model, model.clips[0], plain) < 2e-3);
        }
    }

    static void resamplingPutsAKeyOnEveryFrame() {
        const Model model = armPlan().build();
        const Clip resampled = afterEdits({Resample{2.5F}}, model, model.clips[0]);
        QCOMPARE(resampled.channels()[0].curve->times, (std::vector{0.F, 0.4F, 0.8F, 1.F}));
        CHECK_NEAR(resampled.channels()[0].curve->rotation(1), aboutZ(36));
    }

    static void reductionKeepsItsBoundBetweenTheKeysToo() {
        for (unsigned seed = 0; seed < 10; ++seed) {
            const Model model = rigWithKeys(seed);
            const Clip dense = seed < 5 ? model.clips[0] : afterEdits({Resample{120}}, model, model.clips[0]);
            const glm::vec3 sides = poseBounds(model, restPose(model.skeleton)).size();
            for (const float tolerance : {1e-4F, 1e-3F, 2e-2F}) {
                const Clip reduced = afterEdits({ReduceKeys{tolerance}}, model, dense);
                const Model written = must(decodeGlb(must(rewriteGlb(model, {{reduced}})).bytes, "reduced.glb"));
                QVERIFY(motionGap(model, dense, written.clips[0], 301) <=
                        tolerance * std::max({sides.x, sides.y, sides.z}));
                QVERIFY2(keyBytesOf(reduced) <= keyBytesOf(dense) / (seed < 5 || tolerance < 0.01F ? 1 : 4),
                         fmt::format("seed {} at {}: {} of {} bytes", seed, tolerance, keyBytesOf(reduced),
                                     keyBytesOf(dense))
                             .c_str());
            }
        }
    }

    static void theBestLoopIsOneCycleAndNotTheStandingBeforeIt() {
        const Model take = mocapTake();
        const Cut loop = must(findBestLoop({}, take, take.clips[0]));
        CHECK_WITHIN(loop.end - loop.start, takeCycle, 0.04);
        QVERIFY(loop.start >= takeWalksFrom - 0.1);
        CHECK_CONTAINS(failure(findBestLoop({.shortest = 9, .longest = 10}, take, take.clips[0])),
                       "under the shortest loop");
    }

    static void aClosedLoopMeetsInPoseAndSpeedAndKeepsItsRootMotion() {
        const Model take = mocapTake();
        const Clip open = afterEdits({Trim{{2, 3.2}}}, take, take.clips[0]);
        const Clip closed = afterEdits({CloseLoop()}, take, open);
        const glm::vec3 travel = (boneAt(take, open, 1.2, "hips") - boneAt(take, open, 0, "hips")) * glm::vec3(1, 0, 1);
        constexpr double frame = 1.0 / 30;
        const auto kink = [&](const Clip& clip, const char* bone) {
            return gap(boneAt(take, clip, frame, bone) - boneAt(take, clip, 0, bone),
                       boneAt(take, clip, 1.2, bone) - boneAt(take, clip, 1.2 - frame, bone));
        };
        for (const char* bone : {"hand.l", "foot.r"}) {
            CHECK_NEAR(boneAt(take, closed, 0, bone), boneAt(take, open, 0, bone));
            CHECK_WITHIN(boneAt(take, closed, 1.2, bone), boneAt(take, closed, 0, bone) + travel, 1e-4);
            // A swinging foot changes its speed on every frame. The seam must be no worse than the frames beside it.
            const auto change = [&](double time) {
                return gap(boneAt(take, closed, time + frame, bone) - boneAt(take, closed, time, bone),
                           boneAt(take, closed, time, bone) - boneAt(take, closed, time - frame, bone));
            };
            QVERIFY(kink(closed, bone) < kink(open, bone));
            QVERIFY(kink(closed, bone) <
                    std::max({0.5 * kink(open, bone), 1.25 * change(frame), 1.25 * change(1.2 - frame)}));
        }
        QVERIFY(motionGap(take, closed, afterEdits({CloseLoop()}, take, closed)) < 1e-4);
    }

    static void aTakeStartsAtTheOriginFacingForwardOnTheFloor() {
        const Model take = mocapTake();
        const Clip placed = afterEdits({Trim{{2, 4}}, Reposition()}, take, take.clips[0]);
        CHECK_NEAR(boneAt(take, placed, 0, "hips") * glm::vec3(1, 0, 1), glm::vec3(0));
        CHECK_WITHIN(boneAt(take, placed, 2, "hips") * glm::vec3(1, 0, 1), glm::vec3(0, 0, 2 * takeSpeed), 0.05);
        Pose pose;
        evaluatePose(take.skeleton, &placed, 0.3, pose);
        CHECK_WITHIN(poseBounds(take, pose).min.y, 0, 0.02);
    }

    static void aHeldWeaponDoesNotLiftTheCharacterOffTheFloor() {
        const Model unarmed = mocapTake();
        Model armed = mocapTake();
        Primitive pike;
        pike.positions = {{3, 0, 0}, {-3, 0, 0}, {0, 3, 0}, {0, -3, 0}, {0, 0, 3}, {0, 0, -3}};
        pike.indices = {0, 1, 2, 3, 4, 5};
        armed.instances.push_back(
            {.node = must(armed.skeleton.find("hand.r")), .mesh = static_cast<int>(armed.meshes.size())});
        armed.meshes.push_back({"Pike", {pike}});
        Pose pose;
        const Clip placed = afterEdits({Trim{{2, 4}}, Reposition()}, armed, armed.clips[0]);
        evaluatePose(unarmed.skeleton, &placed, 0.3, pose);
        CHECK_WITHIN(poseBounds(unarmed, pose).min.y, 0, 0.02);
        QVERIFY(poseBounds(armed, pose).min.y < -0.5F);
    }

    static void removingRootMotionAndRestoringItFromTheRootChangesNothing() {
        const auto bare = std::make_shared<const Model>(strollPlan().build());
        CHECK_CONTAINS(failure(applyEdit(MoveRootMotion(), *bare, bare->clips[1])), "no root bone");
        const ModelPtr model = applyRecipe({AddRoot()}, bare).model;
        const Clip rooted = afterEdits({MoveRootMotion()}, *model, model->clips[1]);
        const Clip inPlace = afterEdits({InPlace()}, *model, model->clips[1]);
        for (const double time : {0.0, 0.25, 1.3, 2.0}) {
            CHECK_NEAR(boneAt(*model, rooted, time, "root"), glm::vec3(0, 0, 1.5 * time));
            CHECK_WITHIN(boneAt(*model, inPlace, time, "foot.l") + boneAt(*model, rooted, time, "root"),
                         boneAt(*bare, bare->clips[1], time, "foot.l"), 1e-4);
        }
        QVERIFY(motionGap(*model, model->clips[1], rooted) < 5e-3);
        QVERIFY(motionGap(*model, inPlace, afterEdits({InPlace()}, *model, rooted)) < 5e-3);
    }

    static void turningGoesToTheRootOrAwayWhenAsked() {
        RigPlan plan = bipedPlan();
        const glm::quat quarter = glm::angleAxis(glm::radians(90.F), glm::vec3(0, 1, 0));
        plan.clips = {
            {"Turn",
             {moves(plan["hips"], {0, 1}, {{0, 1, 0}, {1, 1, 1}}), turns(plan["hips"], {0, 1}, {aboutZ(0), quarter})}}};
        const ModelPtr model = applyRecipe({AddRoot()}, std::make_shared<const Model>(plan.build())).model;
        for (const bool withTurning : {false, true}) {
            const Clip rooted = afterEdits({MoveRootMotion{withTurning}}, *model, model->clips[0]);
            CHECK_WITHIN(must(sampleBone(model->skeleton, &rooted, 1, "root")).rotation,
                         withTurning ? quarter : aboutZ(0), 1e-4);
            QVERIFY(motionGap(*model, model->clips[0], rooted) < 1e-3);
            const Clip held = afterEdits({InPlace{.withTurning = withTurning}}, *model, model->clips[0]);
            CHECK_WITHIN(boneAt(*model, held, 1, "hand.l"),
                         withTurning ? glm::vec3(0.75, 1.5, 0) : glm::vec3(0, 1.5, -0.75), 1e-4);
        }
    }

    static void lockedFeetStopSliding() {
        const Model take = mocapTake(0.85F);
        const Clip sliding = afterEdits({Trim{{2, 5}}}, take, take.clips[0]);
        const auto worstSlide = [&](const Clip& clip) {
            // Where the feet were planted before, less a frame at each end.
            double worst = 0;
            for (const FootContact& contact :
                 measureFootwork(take.skeleton, sliding, restHeight(take), true).contacts) {
                const std::string foot = take.skeleton.node(contact.node).name;
                worst = std::max(worst, gap(boneAt(take, clip, contact.start + 0.03, foot) * glm::vec3(1, 0, 1),
                                            boneAt(take, clip, contact.end - 0.03, foot) * glm::vec3(1, 0, 1)));
            }
            return worst;
        };
        QVERIFY(worstSlide(sliding) > 0.04);
        CHECK_WITHIN(worstSlide(afterEdits({LockFeet()}, take, sliding)), 0, 0.01);
        const Model arm = armPlan().build();
        CHECK_CONTAINS(failure(applyEdit(LockFeet(), arm, arm.clips[0])), "no leg");
    }

    static void smoothingRemovesJitterAndKeepsTheSwing() {
        RigPlan plan = armPlan();
        std::vector<float> times;
        std::vector<glm::vec3> places;
        for (int key = 0; key <= 120; ++key) {
            times.push_back(static_cast<float>(key) / 60);
            places.emplace_back(
                std::sin(times.back() * 2 * glm::pi<float>()) + 0.05F * std::array{0.F, 1.F, -1.F}[key % 3], 0, 0);
        }
        plan.clips = {{"Shaky", {moves(0, times, places)}}};
        const Model model = plan.build();
        const Clip calm = afterEdits({Smooth()}, model, model.clips[0]);
        for (const float time : times)
            CHECK_WITHIN(boneAt(model, calm, time, "shoulder").x, std::sin(time * 2 * glm::pi<float>()), 0.004);
    }

    static void faultsAtTheEndsAreFoundAndTrimmedOrShifted() {
        RigPlan plan = armPlan();
        constexpr float frame = 1.F / 30;
        plan.clips = {{"Posed", {turns(1, {0, frame, 1}, {aboutZ(0), aboutZ(75), aboutZ(90)})}},
                      {"Padded", {turns(1, {0, 0.5F, 5}, {aboutZ(0), aboutZ(40), aboutZ(40)})}},
                      {"Early", {turns(1, {-1, 1}, {aboutZ(0), aboutZ(90)})}}};
        const Model model = plan.build();
        for (const auto& [index, id, edit, duration, firstAngle] :
             {std::tuple(0, "rest-pose-frame", ClipEdit(TrimEnds()), 1 - frame, 75.F),
              {1, "still-frames", TrimEnds(), 0.5F, 0.F},
              {2, "negative-key-time", StartAtZero(), 2.F, 0.F}}) {
            const Findings found = withId(checkModel(model), id);
            QVERIFY(found.size() == 1 && found[0].clip == model.clips[index].name());
            const Clip fixed = afterEdits({edit}, model, model.clips[index]);
            CHECK_NEAR(fixed.duration(), duration);
            CHECK_NEAR(must(sampleBone(model.skeleton, &fixed, 0, 1)).rotation, aboutZ(firstAngle));
        }
    }

    static void editsTakeTheirPlacesInARecipe() {
        ClipRecipe recipe;
        for (const ClipEdit& edit : ClipRecipe{ReduceKeys(), Reverse(), InPlace(), Trim{{0, 1}}, CloseLoop(),
                                               ReduceKeys{0.5F}, Trim{{0, 0.5}}})
            addEdit(recipe, edit);
        QVERIFY(recipe ==
                (ClipRecipe{Reverse(), Trim{{0, 1}}, Trim{{0, 0.5}}, CloseLoop(), InPlace(), ReduceKeys{0.5F}}));
    }
};

const Suite clipEditsSuite = suiteOf<ClipEditsTest>("clip_edits");

} // namespace
} // namespace rigscope::test

#include "clip_edits_test.moc"
