#include "engine/io/load.h"
#include "engine/model/skinning.h"
#include "engine/scene/export.h"
#include "engine/scene/scene_report.h"
#include "tests/support/faulty_rig.h"
#include "tests/support/fbx_builder.h"
#include "tests/support/format_fixtures.h"
#include "tests/support/gltf_builder.h"

namespace rigscope::test {
namespace {

using engines::Plays;
using Faults = std::set<Fault>;

Model faulty(const Faults& faults, const std::string& name = "rig.glb", unsigned seed = 1) {
    return must(loadBytes(faultyRig(seed, faults), name));
}

SceneReport reportFor(const Scene& scene, const std::string& engine) {
    Workspace workspace = scene.workspace;
    workspace.engines = {engine};
    return reportScene(scene.with(workspace), EngineProfiles());
}

/// The verdict on the last clip, with the ids of its causes: "differs joint-order".
std::string outcome(const Scene& scene, const std::string& engine) {
    const engines::ClipVerdict verdict = reportFor(scene, engine).engines.at(0).clips.back();
    std::string text(toString(verdict.plays));
    for (const Finding& cause : verdict.causes) text += " " + cause.id;
    return text;
}

void expectOutcome(const Scene& scene, const std::string& engine, const std::string& expected) {
    const std::string got = outcome(scene, engine);
    QVERIFY2(got == expected, fmt::format("{} gives '{}', not '{}'", engine, got, expected).c_str());
}

std::vector<std::string> errorsOf(const Findings& findings) {
    std::vector<std::string> ids;
    for (const Finding& finding : findings)
        if (finding.severity == Severity::error) ids.push_back(finding.id);
    return ids;
}

glm::vec3 jointIn(const std::string& engine, const Scene& scene, const char* bone, double time) {
    const engines::EngineModel model(must(EngineProfiles().find(engine)), scene.character->model);
    Pose pose;
    model.play(deliveryOf(*scene.character, scene.character->clips.size() - 1)).value().pose(time, pose);
    return originOf(must(modelTransform(scene.character->skeleton(), pose, bone)));
}

class EngineModelTest : public QObject {
    Q_OBJECT

private slots:
    static void aSlotWithoutWeightMayNameAnyJoint() {
        Model model = bipedPlan().build();
        for (Influence& influence : model.meshes[0].primitives[0].influences) influence = {60'000, 0};
        // three.js gives such a vertex to the joint in its first slot, and here there is none.
        QCOMPARE(outcome(sceneOf(model), "threejs"), "same");
        QCOMPARE(mainJointOf(std::array<Influence, 2>{{{7, 0}, {9, 0}}}), 0);
        QCOMPARE(mainJointOf(std::array<Influence, 2>{{{7, 0.2F}, {9, 0.8F}}}), 9);
    }
    static void aSoundRigPlaysTheSameEverywhere() {
        const Scene scene = sceneOf(faulty({}), {faulty({}, "clips.glb")});
        for (const EngineProfiles profiles; const EngineProfile& engine : profiles.all()) {
            const SceneReport report = reportFor(scene, engine.name);
            QCOMPARE(errorsOf(report.findings), std::vector<std::string>());
            QCOMPARE(std::ranges::count(report.engines.at(0).clips, Plays::same, &engines::ClipVerdict::plays), 2);
        }
    }

    /// The outcomes for raylib are those of its 6.0 and its main branch, run on these very files.
    static void eachFaultHasItsOutcomeAndItsCause() {
        using enum Fault;
        const std::vector<std::tuple<Faults, std::string, std::string>> cases = {
            {{rootWithoutParent}, "raylib", "fails root-without-parent"},
            {{rootWithoutParent}, "raylib-main", "same"},
            {{armatureMoved}, "raylib", "same"},
            {{armatureAsMatrix}, "raylib-main", "differs matrix-node"},
            {{twoRoots, armatureMoved}, "raylib", "differs several-roots"},
            {{plainNodeInChain}, "raylib", "differs plain-node-in-chain"},
            {{plainNodeInChain}, "raylib-main", "same"},
            {{jointAsMatrix}, "raylib", "differs matrix-node"},
            {{childBeforeParent}, "raylib", "differs joint-before-parent"},
            {{unevenScale}, "raylib", "differs non-uniform-scale"},
            {{restIsNotBind}, "raylib", "differs bind-differs-from-rest"},
            {{restIsNotBind}, "raylib-main", "same"},
            {{meshNodeMoved}, "raylib", "differs mesh-node-transform"},
            {{meshNodeMoved, propOnSkinnedNode}, "babylon", "differs mesh-node-transform"},
            {{propOnJoint}, "raylib", "same"},
            {{propOnPlainNode}, "raylib", "differs rigid-mesh"},
            {{secondSkin}, "raylib", "differs extra-skins"},
            {{secondScene}, "playcanvas", "differs extra-meshes"},
            {{eightWeights}, "threejs", "differs too-many-influences"},
            {{eightWeights}, "godot", "same"},
            {{weightsOffOne}, "bevy", "differs weight-sum"},
            {{weightsOffOne}, "threejs", "same"},
            {{morphTarget}, "raylib", "differs dropped-channel"},
            {{mixedInterpolation}, "raylib", "differs mixed-interpolation"},
            {{channelEndsEarly}, "raylib", "differs channel-ends-early"},
            {{channelEndsEarly}, "raylib-main", "same"},
            {{shortRotations}, "raylib", "differs integer-keys"},
            {{sparseRotations}, "playcanvas", "differs sparse-rotations"},
            {{cubicKeys}, "godot", "differs cubic-keys"},
            {{twinNames}, "monogame", "fails duplicate-name"},
        };
        for (const auto& [faults, engine, expected] : cases) expectOutcome(sceneOf(faulty(faults)), engine, expected);
    }

    static void clipFilesBindInEachEnginesOwnWay() {
        using enum Fault;
        const std::vector<std::tuple<Fault, std::string, std::string>> cases = {
            {sidesReordered, "raylib", "differs joint-order"},
            {sidesReordered, "threejs", "same"},
            {noSkin, "raylib", "fails clips-need-skin"},
            {noSkin, "godot", "differs unbound-track"},
            {noSkin, "bevy", "same"},
            {jointLeftOut, "raylib", "fails joint-order"},
            {armatureRenamed, "bevy", "differs path-differs"},
            {armatureRenamed, "playcanvas", "same"},
            {oddNames, "babylon", "fails unbound-track"}};
        for (const auto& [fault, engine, expected] : cases)
            expectOutcome(sceneOf(faulty({}), {faulty({fault}, "clips.glb")}), engine, expected);
        QCOMPARE(outcome(sceneOf(faulty({meshNamedLikeBone}), {faulty({}, "clips.glb")}), "threejs"),
                 "differs unbound-track");
    }

    static void raylibPairsJointsInModelSpace() {
        // The clip file's hand hangs from the shoulder, so its own hierarchy leaves it at x = 2.
        RigPlan clips = armPlan();
        clips.nodes = {{"Armature"}, {"a", 0}, {"b", 1, {{1, 0, 0}}}, {"c", 1, {{2, 0, 0}}}};
        clips.joints = {1, 2, 3};
        clips.clips = {{"Bend", {turns(2, {0, 0.5F, 1}, {aboutZ(0), aboutZ(90), aboutZ(90)})}}};
        const Scene scene = sceneOf(armPlan().build(), {clips.build("clips.glb")});
        CHECK_NEAR(jointIn("raylib", scene, "hand", 0.5), glm::vec3(2, 0, 0));
        // A profile of the first release copies local transforms: the elbow has turned a quarter, and carries it.
        const Folder folder;
        CHECK_NEAR(jointIn(folder.write("old.json", R"({"binds_by": "index"})"), scene, "hand", 0.5),
                   glm::vec3(1, 2, 0));
    }

    static void aCauseNamesTheBoneTheMomentAndTheDistance() {
        RigPlan plan = bipedPlan();
        plan.clips = {{"Hop",
                       {moves(0, {0, 0.5F, 1}, {{0, 0, 0}, {0, 0.75F, 0}, {0, 0, 0}}),
                        turns(3, {0, 1}, {aboutZ(0), aboutZ(0)})}}};
        const SceneReport report = reportFor(sceneOf(plan.build()), "raylib");
        const Findings found = withId(report.findings, "dropped-channel");
        QCOMPARE(found.size(), 1);
        QVERIFY(found[0].severity == Severity::error && found[0].bone == "Armature" && found[0].clip == "Hop" &&
                found[0].engine == "raylib");
        CHECK_NEAR(must(found[0].time), 0.5);
        CHECK_NEAR(must(found[0].distance), 0.75);
        CHECK_CONTAINS(found[0].message, "0.75 m");
    }

    static void whatDoesNoHarmIsNoError() {
        const Scene loose = sceneOf(faulty({Fault::weightsOffOne}));
        QCOMPARE(errorsOf(reportFor(loose, "threejs").findings), std::vector<std::string>());
        QCOMPARE(errorsOf(reportFor(loose, "bevy").findings), std::vector<std::string>{"weight-sum"});
        QCOMPARE(errorsOf(reportFor(sceneOf(faulty({Fault::twinNames})), "threejs").findings),
                 std::vector<std::string>());
        RigPlan undotted = bipedPlan();
        for (Node& node : undotted.nodes) std::erase(node.name, '.');
        const Scene renamed = sceneOf(bipedPlan().build(), {undotted.build("clips.glb")});
        QCOMPARE(errorsOf(reportFor(renamed, "threejs").findings), std::vector<std::string>());
        QCOMPARE(errorsOf(reportFor(renamed, "unreal").findings).at(0), "unbound-track");
    }

    static void aMuteHoldsForWhatIsMeasured() {
        const Scene scene = sceneOf(faulty({}), {faulty({Fault::sidesReordered}, "clips.glb")});
        Workspace workspace = scene.workspace;
        workspace.muted = {
            MutedFinding::of(withId(reportScene(scene, EngineProfiles()).findings, "joint-order").at(0))};
        const Findings found = withId(reportFor(scene.with(workspace), "raylib").findings, "joint-order");
        QVERIFY(found.size() == 1 && workspace.isMuted(found[0]));
    }

    static void aMuteForOneClipLeavesAnothersError() {
        RigPlan plan = bipedPlan();
        const Channel hop = moves(0, {0, 1}, {{0, 0, 0}, {0, 1, 0}});
        plan.clips = {{"Hop", {hop}}, {"Leap", {moves(0, {0, 1}, {{0, 0, 0}, {0, 2, 0}})}}};
        const Scene scene = sceneOf(plan.build());
        Workspace workspace = scene.workspace;
        workspace.muted = {{"dropped-channel", workspace.character, "Armature", "Hop"}};
        QCOMPARE(errorsOf(reportFor(scene.with(workspace), "raylib").findings),
                 std::vector<std::string>{"dropped-channel"});
    }

    static void aFaultyMeshInAnotherSceneIsDrawnUnskinned() {
        GltfBuilder gltf;
        const int joints = gltf.accessor(gltf.view(std::string(12, char{99})), 5121, "VEC4", 3);
        const int weights = gltf.floats(std::vector(12, 0.25F), "VEC4");
        gltf.set("meshes/1/primitives/0/attributes",
                 fmt::format(R"({{"POSITION": 0, "JOINTS_0": {}, "WEIGHTS_0": {}}})", joints, weights).c_str())
            .set("nodes/1", R"({"name": "Spare", "mesh": 1, "skin": 0})")
            .set("skins", R"([{"joints": [0]}])")
            .set("scenes/1", R"({"nodes": [1]})");
        const engines::EngineModel model(must(EngineProfiles().find("playcanvas")),
                                         std::make_shared<const Model>(must(loadBytes(gltf.glb(), "two.glb"))));
        QCOMPARE(model.still().value().drawn()->instances.at(1).skin, -1);
        CHECK_CONTAINS(judgeAtRest(model).causes.at(0).message, "'Spare' appears");
    }

    static void aCharacterWithNoClipsIsJudgedAtRest() {
        Model model = faulty({Fault::restIsNotBind});
        model.clips = {};
        const SceneReport report = reportFor(sceneOf(model), "raylib");
        QVERIFY(must(report.engines.at(0).atRest).plays == Plays::differs);
        QCOMPARE(errorsOf(report.findings), std::vector<std::string>{"bind-differs-from-rest"});
    }

    static void formatsAreRefusedAndExportMendsThat() {
        const Folder folder;
        // Its root bone is a top node, its mesh's node is moved, and one curve ends before the clip does.
        FbxArm arm;
        arm.set(arm.sleeve, "Lcl Translation", {0, 50, 0});
        arm.animate(arm.bend, arm.shoulder, "Lcl Translation", 'Y', {{0, 0}, {0.2, 10}, {0.4, 80}});
        const Scene scene = sceneOf(must(loadModel(folder.write("arm.fbx", arm.binary()))));
        QCOMPARE(outcome(scene, "raylib"), "fails engine-format");
        QVERIFY(reportFor(scene, "threejs").engines.at(0).basis == Basis::source);
        must(exportGlb(scene, {}, folder / "arm.glb"));
        const Scene exported = sceneOf(must(loadModel(folder / "arm.glb")));
        for (const char* engine : {"raylib", "raylib-main", "threejs", "babylon", "godot", "bevy"})
            QCOMPARE(outcome(exported, engine), "same");
    }

    static void noModelCrashesAndEveryDifferenceHasAnError() {
        std::mt19937 random(3);
        const EngineProfiles profiles;
        for (unsigned seed = 0; seed < 12; ++seed) {
            std::array<Faults, 2> faults;
            for (Faults& some : faults)
                while (some.size() < 8) some.insert(static_cast<Fault>(random() % allFaults));
            const Scene scene = sceneOf(faulty(faults[0], "rig.glb", seed), {faulty(faults[1], "clips.glb", seed)});
            for (const EngineVerdict& verdict : judgeInEngines(*scene.character, profiles.all()))
                for (const engines::ClipVerdict& clip : verdict.clips)
                    QCOMPARE(errorsOf(clip.causes).empty(), clip.plays == Plays::same);
        }
    }
};

const Suite engineModelSuite = suiteOf<EngineModelTest>("engine_model");

} // namespace
} // namespace rigscope::test

#include "engine_model_test.moc"
