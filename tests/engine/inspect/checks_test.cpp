#include "engine/inspect/check.h"
#include "engine/inspect/motion.h"
#include "resources/sample/sample.h"
#include "tests/support/fixtures.h"

#include <fmt/ranges.h>

namespace rigscope::test {
namespace {

/// The severities with which a check fires, such as "warning", or "" if it does not.
std::string verdict(const Model& model, std::string_view id, const CheckOptions& options = {}) {
    std::vector<std::string_view> severities;
    for (const Finding& finding : withId(checkModel(model, options), id))
        severities.push_back(toString(finding.severity));
    return fmt::format("{}", fmt::join(severities, " "));
}

CheckOptions forEngine(const char* name) {
    return {.engines = {must(EngineProfiles().find(name))}};
}

template <typename Change>
Model biped(Change change) {
    RigPlan plan = bipedPlan();
    change(plan);
    return plan.build();
}

Model bipedWithClip(const char* name, std::vector<Channel> channels) {
    return biped([&](RigPlan& plan) { plan.clips = {{name, std::move(channels)}}; });
}

Model bipedWithFirstWeight(float weight) {
    Model model = bipedPlan().build();
    model.meshes[0].primitives[0].influences[0].weight = weight;
    return model;
}

constexpr int hips = 1;
constexpr int head = 3;
constexpr int leftFoot = 7;

class ChecksTest : public QObject {
    Q_OBJECT

private slots:
    static void soundFilesHaveNoFindings() {
        const CheckOptions options{{"head"}, EngineProfiles().all()};
        QCOMPARE(options.engines.size(), 11);
        QVERIFY(checkModel(bipedPlan().build(), options).empty());
        for (const Model& model : {sample::mannequin(), sample::rightFirstClips(), sample::sword()})
            QVERIFY(checkModel(model).empty());
    }

    static void sittingDownAndFallingOverAreNotRootMotion() {
        const Channel back = moves(hips, {0, 1}, {{0, 1, 0}, {0, 1, -0.5F}});
        QCOMPARE(verdict(bipedWithClip("Backstep", {back}), "root-motion"), "warning");
        const glm::quat onItsBack = glm::angleAxis(-glm::half_pi<float>(), glm::vec3(1, 0, 0));
        QCOMPARE(verdict(bipedWithClip("Backstep", {moves(hips, {0, 1}, {{0, 1, 0}, {0, 0.1F, -1}}),
                                                    turns(hips, {0, 1}, {aboutZ(0), onItsBack})}),
                         "root-motion"),
                 "");
    }

    static void missingBone() {
        const Findings found = checkModel(bipedPlan().build(), {{"Hand_R", "hand.l"}});
        QCOMPARE(found.size(), 1);
        QVERIFY(found[0].id == "missing-bone" && found[0].severity == Severity::error && found[0].bone == "Hand_R");
        QCOMPARE(found[0].suggestions, std::vector<std::string>{"hand.r"});
    }

    static void bonesAreAskedForInTheEnginesSpelling() {
        const auto missing = [](const Model& model, const char* engine, const char* bone) {
            CheckOptions options = forEngine(engine);
            options.requiredBones = {bone};
            return withId(checkModel(model, options), "missing-bone");
        };
        const Model model = bipedPlan().build();
        QCOMPARE(missing(model, "threejs", "hand.r").at(0).suggestions, std::vector<std::string>{"handr"});
        QCOMPARE(missing(model, "threejs", "Hand_R").at(0).suggestions.at(0), "handr");
        QVERIFY(missing(model, "threejs", "handr").empty() && missing(model, "godot", "hand.r").empty());
        CHECK_CONTAINS(missing(model, "raylib", "Armature").at(0).message, "only the skin's joints");
        CheckOptions attached = forEngine("threejs");
        attached.attachedBones = {"hand.r"};
        QCOMPARE(verdict(model, "missing-bone", attached), "warning");

        const Model clash = biped([](RigPlan& plan) { plan.nodes[0].name = "head"; });
        QCOMPARE(verdict(clash, "duplicate-name"), "");
        CHECK_CONTAINS(withId(checkModel(clash, forEngine("godot")), "duplicate-name").at(0).message,
                       "the bone 'head_2'");
        QVERIFY(missing(clash, "threejs", "head_1").empty());
        const Model twins = biped([](RigPlan& plan) { plan.node("hand.r").name = "hand.l"; });
        QCOMPARE(verdict(twins, "duplicate-name", forEngine("bevy")), "");
        QCOMPARE(verdict(twins, "duplicate-name", forEngine("babylon")), "error");
    }

    static void socketScale() {
        const auto scaled = [](float scale) {
            return biped([scale](RigPlan& plan) { plan.nodes[0].rest.scale = glm::vec3(scale); });
        };
        QCOMPARE(verdict(scaled(100), "socket-scale", {{"hand.l", "hand.r"}}), "warning");
        QCOMPARE(verdict(scaled(1.005F), "socket-scale", {{"hand.l"}}), "");
        QCOMPARE(verdict(scaled(100), "socket-scale"), "");
    }

    static void duplicateName() {
        for (const char* name : {"hips", ""})
            QCOMPARE(verdict(biped([name](RigPlan& plan) { plan.node("head").name = name; }), "duplicate-name"),
                     "error");
        const Model alike = biped([](RigPlan& plan) { plan.node("head").name = "handl"; });
        QCOMPARE(verdict(alike, "duplicate-name"), "");
        QCOMPARE(verdict(alike, "duplicate-name", forEngine("threejs")), "error");
    }

    static void unweightedVertex() {
        const Findings found = checkModel(bipedWithFirstWeight(0));
        QCOMPARE(found.size(), 1);
        QVERIFY(found[0].id == "unweighted-vertex" && found[0].vertices == std::vector({VertexSet{0, 0, {0}}}));
        QCOMPARE(verdict(bipedWithFirstWeight(0.1F), "unweighted-vertex"), "");
    }

    static void weightSum() {
        for (const auto& [weight, expected] : {std::pair(1.0005F, ""), {0.995F, "warning"}, {1.02F, "error"}})
            QCOMPARE(verdict(bipedWithFirstWeight(weight), "weight-sum"), expected);
        CheckOptions lenient;
        must(lenient.thresholds.set("weight-sum-warning", 0.1F));
        QCOMPARE(verdict(bipedWithFirstWeight(1.02F), "weight-sum", lenient), "");
    }

    static void tooManyInfluences() {
        const auto withSecondWeight = [](float weight) {
            Model model = bipedWithFirstWeight(1 - weight);
            model.meshes[0].primitives[0].positions[0] = {1.25F, 1.5F, 0};
            model.meshes[0].primitives[0].influences[1] = {3, weight};
            return model;
        };
        const CheckOptions one{.engines = {{.name = "one", .maxInfluences = 1}}};
        // The arm's quarter turn would carry the vertex sqrt(2) m, of which the weight is its share.
        const Finding found = withId(checkModel(withSecondWeight(0.1F), one), "too-many-influences").at(0);
        CHECK_CONTAINS(found.message, "up to 0.141 m");
        QVERIFY(found.severity == Severity::error && found.clip == "Wave" && found.time == 1);
        QCOMPARE(verdict(withSecondWeight(0.001F), "too-many-influences", one), "warning");
        QCOMPARE(verdict(withSecondWeight(0.1F), "too-many-influences", forEngine("unity")), "");
    }

    static void tooManyJoints() {
        std::mt19937 random(2);
        QCOMPARE(verdict(randomPlan(random, 72).build(), "too-many-joints", forEngine("monogame")), "");
        QCOMPARE(verdict(randomPlan(random, 73).build(), "too-many-joints", forEngine("monogame")), "error");
        QCOMPARE(verdict(randomPlan(random, 129).build(), "too-many-joints", forEngine("raylib")), "warning");
    }

    static void jointBeforeParent() {
        const Model model = biped([](RigPlan& plan) { plan.swapJoints("hips", "head"); });
        QCOMPARE(verdict(model, "joint-before-parent"), "info");
        QCOMPARE(verdict(model, "joint-before-parent", forEngine("raylib")), "error");
    }

    static void negativeAndNonUniformScale() {
        const auto scaled = [](glm::vec3 scale) {
            return biped([scale](RigPlan& plan) { plan.nodes[0].rest.scale = scale; });
        };
        QCOMPARE(verdict(scaled({-1, 1, 1}), "negative-scale"), "warning");
        QCOMPARE(verdict(scaled({-1, 1, 1}), "non-uniform-scale"), "");
        QCOMPARE(verdict(scaled({1, 2, 1}), "non-uniform-scale"), "warning");
        QCOMPARE(verdict(biped([](RigPlan& plan) {
                             plan.nodes.push_back({"Hat", head, {.scale = {-1, 2, 1}}});
                         }),
                         "negative-scale"),
                 "");
    }

    static void sidesSwapped() {
        const Model model = biped([](RigPlan& plan) { std::swap(plan.nodes[5].name, plan.nodes[9].name); });
        QCOMPARE(withId(checkModel(model), "sides-swapped").at(0).bone, "hand.l");
        QCOMPARE(verdict(biped([](RigPlan& plan) {
                             plan.nodes[0].rest.rotation = fromEulerDegrees({0, 180, 0});
                         }),
                         "sides-swapped"),
                 "");
    }

    static void bindDiffersFromRestAndExtraSkins() {
        Model model = bipedPlan().build();
        Skin moved = model.skeleton.skins()[0];
        moved.inverseBinds[2][3].y += 0.1F;
        const std::vector<Node> nodes(model.skeleton.nodes().begin(), model.skeleton.nodes().end());
        model.skeleton = must(Skeleton::create(nodes, {moved, model.skeleton.skins()[0]}));
        QCOMPARE(withId(checkModel(model), "bind-differs-from-rest").at(0).bone, "head");
        QCOMPARE(verdict(model, "extra-skins", forEngine("raylib")), "error");
        QCOMPARE(verdict(model, "extra-skins", forEngine("godot")), "");
    }

    static void lateFirstKey() {
        QCOMPARE(verdict(bipedWithClip("Nod", {turns(head, {1.F / 30, 1}, {aboutZ(0), aboutZ(9)})}), "late-first-key"),
                 "warning");
        QCOMPARE(verdict(bipedWithClip("Nod", {turns(head, {0.01F, 1}, {aboutZ(0), aboutZ(9)})}), "late-first-key"),
                 "");
    }

    static void loopSeam() {
        for (const auto& [name, degrees, expected] : {std::tuple("Walking_A", 0.5F, ""),
                                                      {"Walking_A", 2.5F, "info"},
                                                      {"idle", 8.F, "warning"},
                                                      {"Attack", 8.F, ""},
                                                      {"Walk_To_Idle", 8.F, ""}})
            QCOMPARE(verdict(bipedWithClip(name, {turns(head, {0, 1}, {aboutZ(0), aboutZ(degrees)})}), "loop-seam"),
                     expected);
        QCOMPARE(verdict(bipedWithClip("Run", {moves(hips, {0, 1}, {{0, 1, 0}, {0, 1, 3}})}), "loop-seam"), "");
    }

    static void rotationPop() {
        const auto jump = [](float seconds, float degrees, Interpolation interpolation = Interpolation::linear) {
            return turns(head, {0, seconds}, {aboutZ(0), aboutZ(degrees)}, interpolation);
        };
        QCOMPARE(verdict(bipedWithClip("Hit", {jump(1.F / 30, 150)}), "rotation-pop"), "warning");
        QCOMPARE(verdict(bipedWithClip("Hit", {jump(1.F / 30, 90)}), "rotation-pop"), "");
        QCOMPARE(verdict(bipedWithClip("Hit", {jump(0.2F, 150)}), "rotation-pop"), "");
        QCOMPARE(verdict(bipedWithClip("Hit", {jump(1.F / 30, 150, Interpolation::step)}), "rotation-pop"), "");
        QCOMPARE(verdict(bipedWithClip("Hit", {jump(1.F / 30, 150), moves(hips, {0}, {glm::vec3(0)}, Property::scale)}),
                         "rotation-pop"),
                 "");
    }

    static void signFlip() {
        const glm::quat flat(0, 0, 0, 0);
        QCOMPARE(verdict(bipedWithClip("Nod", {turns(head, {0, 1}, {aboutZ(0), -aboutZ(9)})}), "sign-flip"), "info");
        QCOMPARE(verdict(bipedWithClip("Nod", {turns(head, {0, 1}, {flat, aboutZ(0), flat, flat, -aboutZ(9), flat},
                                                     Interpolation::cubicSpline)}),
                         "sign-flip"),
                 "warning");
        const Model many = biped([](RigPlan& plan) {
            plan.clips.assign(9, {"Nod", {turns(head, {0, 1}, {aboutZ(0), -aboutZ(9)})}});
        });
        QCOMPARE(verdict(many, "sign-flip"), "info");
    }

    static void rootMotion() {
        const Finding found =
            withId(checkModel(bipedWithClip("Dash", {moves(hips, {0, 2}, {{0, 1, 0}, {0, 1, 3}})})), "root-motion")
                .at(0);
        QVERIFY(found.severity == Severity::warning && found.bone == "hips");
        CHECK_CONTAINS(found.message, "3 m of root motion at 1.5 m/s");
        QCOMPARE(verdict(bipedWithClip("Dash", {moves(0, {0, 2}, {{0, 0, 0}, {0, 0, 3}})}), "root-motion"), "info");
        QCOMPARE(verdict(bipedWithClip("Sway", {moves(hips, {0, 2}, {{0, 1, 0}, {0, 1, 0.05F}})}), "root-motion"), "");
    }

    static void footSlide() {
        QCOMPARE(verdict(bipedWithClip("Walk", {moves(hips, {0, 1}, {{0, 1, 0}, {0, 1, 1}})}), "foot-slide"), "info");
        const Channel staysBehind = moves(leftFoot, {0, 1}, {{0, -1, 0}, {0, -1, -1}});
        QCOMPARE(verdict(bipedWithClip("Walk", {moves(hips, {0, 1}, {{0, 1, 0}, {0, 1, 1}}),
                                                staysBehind,
                                                {11, staysBehind.property, staysBehind.curve}}),
                         "foot-slide"),
                 "");
        // The sample's feet go back 0.69 m in 60% of 32 frames.
        const Model mannequin = sample::mannequin();
        CHECK_WITHIN(measureFootwork(mannequin.skeleton, mannequin.clips[1], 1.55F, false).groundVelocity,
                     glm::vec3(0, 0, -0.69F / 0.64F), 0.02);
    }

    static void droppedChannel() {
        const Model model = bipedWithClip("Hop", {moves(0, {0, 1}, {{0, 0, 0}, {0, 1, 0}})});
        QCOMPARE(verdict(model, "dropped-channel", forEngine("raylib")), "warning");
        QCOMPARE(verdict(model, "dropped-channel", forEngine("bevy")), "");
    }

    static void profilesSpellNamesAndCanBeAdded() {
        const Folder folder;
        folder.write("mine.json", R"({"max_joints": 3, "names": {"drop": "."}})");
        folder.write("broken.json", R"({"max_influences": 0})");
        folder.write("typo.json", R"({"max_joint": 3})");
        folder.write("odd.json", R"({"behaviours": ["binds-at-best"]})");
        folder.write("half.json", R"({"behaviours": ["bakes-poses"]})");
        const EngineProfiles profiles(folder.path());
        CHECK_CONTAINS(failure(profiles.find("half")), "bakes_curves_at");
        CHECK_CONTAINS(failure(profiles.find("odd")), "no behaviour \"binds-at-best\". The nearest: 'binds-at-rest'");
        CHECK_CONTAINS(failure(profiles.find("typo")), "is none of");
        QCOMPARE(must(profiles.find("mine")).maxJoints, 3);
        CHECK_CONTAINS(failure(profiles.find("broken")), "max_influences");
        CHECK_CONTAINS(failure(profiles.find("cryengine")), "There are: ");
        QCOMPARE(must(profiles.find("threejs")).spell("rig:Left Hand.001"), "rigLeft_Hand001");
        QCOMPARE(must(profiles.find("raylib")).spell(std::string(40, 'a')).size(), 31);
        QCOMPARE(must(profiles.find("godot")).spellAll(must(Skeleton::create({{"a:b"}, {"a/b"}}))),
                 std::vector<std::string>({"a_b", "a_b_2"}));
    }
};

const Suite checksSuite = suiteOf<ChecksTest>("checks");

} // namespace
} // namespace rigscope::test

#include "checks_test.moc"
