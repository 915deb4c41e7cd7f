#include "engine/anim/binding.h"
#include "tests/support/fixtures.h"

namespace rigscope::test {
namespace {

/// The same rig with its nodes and its joints in random orders.
RigPlan shuffled(const RigPlan& plan, std::mt19937& random) {
    RigPlan result;
    std::vector<int> newIndex(plan.nodes.size(), noNode);
    while (result.nodes.size() < plan.nodes.size()) {
        const std::size_t old = random() % plan.nodes.size();
        const int parent = plan.nodes[old].parent;
        if (newIndex[old] != noNode || (parent != noNode && newIndex[parent] == noNode)) continue;
        newIndex[old] = static_cast<int>(result.nodes.size());
        result.nodes.emplace_back(plan.nodes[old]).parent = parent == noNode ? noNode : newIndex[parent];
    }
    for (const int joint : plan.joints) result.joints.push_back(newIndex[joint]);
    std::ranges::shuffle(result.joints, random);
    result.clips = plan.clips;
    for (auto& [name, channels] : result.clips)
        for (Channel& channel : channels) channel.node = newIndex[channel.node];
    return result;
}

Clip boundTo(const Model& character, const Model& source, const BoneMap& map = {}) {
    return must(Binding::byName(character.skeleton, source.skeleton, map).bind(source.clips[0]));
}

class BindingTest : public QObject {
    Q_OBJECT

private slots:
    static void anyPermutationLeavesTheMotionUnchanged() {
        for (unsigned seed = 0; seed < 50; ++seed) {
            std::mt19937 random(seed);
            const RigPlan plan = randomPlan(random, 2 + static_cast<int>(seed));
            const Model character = plan.build();
            const Clip bound = boundTo(character, shuffled(plan, random).build());
            QVERIFY2(verticesOf(character, &bound, 0.7) == verticesOf(character, character.clips.at(0), 0.7),
                     qPrintable(QString::number(seed)));
        }
    }

    static void aClipOfAnotherSkeletonDoesNotPlayUnbound() {
        const Model arm = armPlan().build();
        const Model biped = bipedPlan().build();
        Pose pose;
        QVERIFY(!evaluatePose(biped.skeleton, arm.clips.at(0), 1, pose));
        QVERIFY(pose.model == restPose(biped.skeleton).model);
        QVERIFY(!Binding::byName(biped.skeleton, biped.skeleton).bind(arm.clips[0]));
        QVERIFY(boundTo(biped, arm).channels().empty());
        QCOMPARE(boundTo(biped, arm).duration(), 1);
    }

    static void byIndexDrivesTheTwin() {
        const Model character = bipedPlan().build();
        RigPlan mirrored = bipedPlan();
        mirrored.swapJoints("upperarm.l", "upperarm.r");
        mirrored.swapJoints("hand.l", "hand.r");
        const Model source = mirrored.build();
        const Clip clip = must(
            Binding::byIndex(character.skeleton, character.skeleton.skins()[0].joints, source.skeleton, mirrored.joints)
                .bind(source.clips[0]));
        CHECK_NEAR(positionOf(character.skeleton, &clip, 1, "hand.r"), glm::vec3(0.25F, 2, 0));
        CHECK_NEAR(positionOf(character.skeleton, &clip, 1, "hand.l"), glm::vec3(-0.75F, 1.5F, 0));
    }

    static void looseAndMappedNamesBind() {
        const Model character = bipedPlan().build();
        for (const auto& [name, map] :
             {std::pair("rig:UpperArm_L", BoneMap()), {"Wing", BoneMap{{"Wing", "upperarm.l"}}}}) {
            RigPlan plan = bipedPlan();
            plan.node("upperarm.l").name = name;
            const Clip clip = boundTo(character, plan.build(), map);
            CHECK_NEAR(positionOf(character.skeleton, &clip, 1, "hand.l"), glm::vec3(0.25F, 2, 0));
        }
        QVERIFY(boundTo(character, character, {{"upperarm.l", ""}}).channels().empty());
    }

    static void duplicateNamesAreNotGuessedAt() {
        RigPlan twice = bipedPlan();
        twice.node("upperarm.r").name = "upperarm.l";
        const Model plain = bipedPlan().build();
        QVERIFY(boundTo(twice.build(), plain).channels().empty());
        QVERIFY(boundTo(plain, twice.build()).channels().empty());
        QCOMPARE(matchNames(twice.build().skeleton, plain.skeleton)[twice["upperarm.l"]].match, Match::ambiguous);
    }

    static void morphWeightsFollowTheirTargetsNames() {
        const Model character = RigPlan{{{"Face", noNode, {}, {{"smile"}, {"frown", 0.25F}, {"blink"}}}}}.build();
        const Model source =
            RigPlan{{{"Face", noNode, {}, {{"blink"}, {"smile"}}}}, {}, {{"Talk", {morphs(0, {0}, {0.5F, 0.75F})}}}}
                .build();
        const Clip clip = boundTo(character, source);
        LocalPose pose;
        sampleClip(character.skeleton, &clip, 0, pose);
        QCOMPARE(pose.morphWeights, std::vector({0.75F, 0.25F, 0.5F}));
    }

    static void mergingKeepsTheOrderAndTheFirstOfAName() {
        const Model arm = armPlan().build();
        ClipSet clips = arm.clips;
        mergeClips(clips, arm.skeleton, clips, arm.skeleton);
        QCOMPARE(clips.names(), std::vector<std::string>({"Bend", "Rise", "Bend", "Rise"}));
        QVERIFY(clips.find("Rise") == 1 && clips.countNamed("Rise") == 2 && !clips.find("Fly"));
    }
};

const Suite bindingSuite = suiteOf<BindingTest>("binding");

} // namespace
} // namespace rigscope::test

#include "binding_test.moc"
