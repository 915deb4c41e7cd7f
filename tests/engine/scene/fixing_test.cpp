#include "engine/core/files.h"
#include "engine/edit/edit_info.h"
#include "engine/io/encode_glb.h"
#include "engine/io/image_codec.h"
#include "engine/io/rewrite_glb.h"
#include "engine/scene/blend_preview.h"
#include "engine/scene/export.h"
#include "engine/scene/export_summary.h"
#include "engine/scene/fixed_glb.h"
#include "engine/scene/skipped_edits.h"
#include "engine/workspace/workspace_edits.h"
#include "engine/workspace/workspace_file.h"
#include "resources/sample/sample.h"
#include "tests/engine/rig/retarget_fixtures.h"
#include "tests/support/faulty_rig.h"
#include "tests/support/fixtures.h"
#include "tests/support/gltf_builder.h"

namespace rigscope::test {
namespace {

Scene faultyScene(unsigned seed, const std::set<Fault>& faults) {
    return sceneOf(must(decodeGlb(faultyRig(seed, faults), "/faulty.glb")));
}

Scene changed(const Scene& scene, const std::function<void(Workspace&)>& change, const LoadedFiles& more = {}) {
    Workspace workspace = scene.workspace;
    change(workspace);
    return scene.with(workspace, more);
}

Model exportedWith(const Scene& scene, const ExportSetup& setup) {
    return must(decodeGlb(must(encodeExport(scene, {.setup = setup})).bytes, "out.glb"));
}

glm::vec3 characterBone(const Scene& scene, int clip, double time, std::string_view bone) {
    return positionOf(scene.character->skeleton(), scene.character->clips.at(clip), time, bone);
}

template <typename... Kinds>
std::size_t kindsOf(const Edit<Kinds...>& /*any*/) {
    return sizeof...(Kinds);
}

class FixingTest : public QObject {
    Q_OBJECT

private slots:
    static void everyEngineComesToPlayEveryFaultThatCanBeFixed() {
        const EngineProfiles profiles;
        // Nothing stands in for a morph target or a shear, and eight unrelated bones cannot be made four.
        const std::set unfixable = {Fault::morphTarget, Fault::unevenScale, Fault::eightWeights};
        for (unsigned seed = 0; seed < 2 * characterFaults; ++seed) {
            std::mt19937 random(seed);
            std::set<Fault> faults = {static_cast<Fault>(seed / 2)};
            while (faults.size() < (seed % 2 == 0 ? 1U : 6U))
                faults.insert(static_cast<Fault>(random() % characterFaults));
            std::erase_if(faults, [&](Fault fault) { return unfixable.contains(fault); });
            const std::string engine =
                std::array{"raylib", "raylib", "raylib", "playcanvas", "raylib-main", "babylon", "raylib", "threejs"}
                    .at(seed % 8);
            const FixedScene fixed = fixForEngine(faultyScene(seed, faults), profiles, engine);
            const std::string label =
                fmt::format("seed {}: {}", seed, fixed.report.findings.empty() ? "" : fixed.report.findings[0].message);
            QVERIFY2(fixed.report.engines.at(0).clips.at(0).plays == engines::Plays::same, label.c_str());
            for (const AppliedFix& fix : fixed.applied) QVERIFY2(fix.distance < 2e-3F, (label + fix.message).c_str());

            const FixedGlb once = must(fixIntoGlb(fixed.scene, profiles, {}, "/out.glb"));
            QVERIFY2(std::ranges::count(once.findings, Severity::error, &Finding::severity) == 0, label.c_str());
            const Scene output =
                changed(sceneOf(must(decodeGlb(once.bytes, "/out.glb"))), [&](Workspace& w) { w.engines = {engine}; });
            const FixedGlb twice = must(fixIntoGlb(output, profiles, {}, "/again.glb"));
            QVERIFY2(twice.applied.empty() && twice.bytes == once.bytes, label.c_str());
        }
    }

    static void whatChangesTheLookWaitsToBeAskedAndWhatIsMutedStays() {
        const EngineProfiles profiles;
        RigPlan plan = strollPlan();
        plan.swapJoints("hips", "head");
        Scene scene = sceneOf(plan.build());
        const auto idsOf = [&](const FixRequest& request) {
            std::set<std::string> ids;
            for (const AppliedFix& fix : fixScene(scene, profiles, request).applied) ids.insert(fix.id);
            return ids;
        };
        QVERIFY(idsOf({}) == (std::set<std::string>{"joint-before-parent", "uneven-coverage"}));
        QVERIFY(idsOf({.also = {"root-motion"}}).contains("root-motion"));
        const Finding order = withId(reportScene(scene, profiles).findings, "joint-before-parent").at(0);
        QVERIFY(order.isFixable);
        scene.workspace.muted = {MutedFinding::of(order)};
        QVERIFY(!idsOf({}).contains("joint-before-parent"));
    }

    static void aFixThatCannotBeMadeSaysWhy() {
        const Scene scene = faultyScene(1, {Fault::eightWeights});
        CHECK_CONTAINS(failure(applyFix(scene, "", {"Cut", Fix::Effect::keepsLook, {LimitInfluences{1}}})),
                       "it would move a vertex by");
        CHECK_CONTAINS(
            failure(applyFix(scene, "",
                             {"Loop", Fix::Effect::changesLook, {}, {BestLoop{5, 6}}, scene.character->refOf(0)})),
            "under the shortest loop");
    }

    static void clipsOfOtherFilesFollowAReshapedRigAndStayBound() {
        const Scene plain = sceneOf(bipedPlan().build(), {strollPlan().build("moves.glb")});
        const Scene scene = changed(plain, [](Workspace& w) {
            changeRecipe(w, [](ModelRecipe& recipe) { recipe = {AddRoot(), Rescale{2}}; });
            renameBones(w, {{"hips", "pelvis"}, {"root", "base"}});
        });
        QVERIFY(scene.character->editFaults.empty() && scene.character->skeleton().find("base"));
        CHECK_NEAR(characterBone(scene, 2, 1.25, "pelvis"), glm::vec3(0.1F, 2, 3.75F));
        QCOMPARE(scene.character->humanoid.value().node(Role::hips), must(scene.character->skeleton().find("pelvis")));

        const Scene off = changed(scene, [](Workspace& w) { switchModelEdit(w, 1, false); });
        CHECK_NEAR(characterBone(off, 2, 1.25, "pelvis"), glm::vec3(0.05F, 1, 1.875F));
        QCOMPARE(off.character->sources[1].bound, scene.character->sources[1].bound);
        const Scene reversed =
            changed(scene, [&](Workspace& w) { setClipEdit(w, scene.character->refOf(2), std::optional(Reverse())); });
        QVERIFY(reversed.character->model == scene.character->model &&
                reversed.character->entries[1].derived == scene.character->entries[1].derived);
    }

    static void whatNamesABoneFollowsARenameThatIsSwitchedOff() {
        Workspace workspace{.character = "hero.glb", .attachments = {{"hand"}}};
        renameBones(workspace, {{"hand", "paw"}});
        switchModelEdit(workspace, 0, false);
        QCOMPARE(workspace.attachments[0].bone, "hand");
        switchModelEdit(workspace, 0, true);
        QCOMPARE(workspace.attachments[0].bone, "paw");
    }

    static void anEditWhoseBoneIsGoneIsKeptAndReported() {
        const Scene scene = changed(sceneOf(bipedPlan().build()), [](Workspace& w) {
            changeRecipe(w, [](ModelRecipe& recipe) { recipe = {AddJoints{{"tail"}}, AddRoot()}; });
        });
        CHECK_CONTAINS(scene.character->editFaults.at(0).message, "no node 'tail'");
        QVERIFY(scene.character->skeleton().find("root"));
        QVERIFY(recipeOf(withoutSkippedEdits(scene), scene.workspace.character) == ModelRecipe{AddRoot()});
    }

    static void aBakedBlendPlaysAsTheBlendDoes() {
        const Scene arm = sceneOf(armPlan().build());
        const BlendSetup mix{.kind = BlendKind::mix, .a = arm.character->refOf(0), .b = arm.character->refOf(1)};
        const Scene scene = changed(arm, [&](Workspace& w) { w.sequences = {{.name = "Both", .blend = mix}}; });
        // Half of each, with phases matched over the mean of one second and two.
        CHECK_NEAR(scene.character->clips[2].duration(), 1.5);
        CHECK_WITHIN(characterBone(scene, 2, 1, "hand"), glm::vec3(1 + std::sqrt(0.75), 2.0 / 3 + 0.5, 0), 1e-4);
        QVERIFY(exportedWith(scene, {}).clips.find("Both"));
    }

    static void socketsAndPropsAreExportedAndMeshesLeftOut() {
        Model hero = sample::mannequin();
        const auto sword = std::make_shared<const Model>(sample::sword());
        hero = must(decodeGlb(must(encodeGlb(hero)), "/hero.glb"));
        const Scene scene = changed(
            sceneOf(hero),
            [&](Workspace& w) {
                w.attachments = {{.bone = "hand.l", .grip = {{0, 0.5F, 0}}, .name = "shield"}, {"grip.r", sword->file}};
                w.hiddenMeshes = {hero.nameOf(hero.instances[0])};
            },
            {{sword->file, sword}});
        const glm::vec3 place =
            originOf(must(attachmentWorld(hero.skeleton, restPose(hero.skeleton), scene.workspace.attachments[0])));
        for (const bool asJoints : {false, true}) {
            const Model written = exportedWith(scene, {.socketsAsJoints = asJoints});
            CHECK_NEAR(positionOf(written.skeleton, nullptr, 0, "shield"), place);
            QCOMPARE(written.skeleton.isJoint(must(written.skeleton.find("shield"))), asJoints);
            QCOMPARE(totalsOf(written).vertices, totalsOf(hero).vertices);
        }
        const Model armed = exportedWith(scene, {.visibleOnly = true, .withProps = true});
        QCOMPARE(totalsOf(armed).vertices, totalsOf(hero).vertices - totalsOf(hero.meshOf(hero.instances[0])).vertices +
                                               totalsOf(*sword).vertices);
        QCOMPARE(armed.materialOf(armed.meshes.back().primitives[0]).name,
                 sword->materialOf(sword->meshes.back().primitives[0]).name);
        const Model bare = exportedWith(scene, {.animationOnly = true});
        QVERIFY(bare.meshes.empty() && bare.materials.empty() && bare.clips.size() == hero.clips.size() &&
                !bare.skeleton.skins().empty());
        const ExportSummary summary = summarizeExport(scene, {.clips = {{0}}, .setup = {.visibleOnly = true}});
        QVERIFY(std::ranges::count(summary.included, "1 socket") == 1);
        QVERIFY(summary.leftOut == (std::vector<std::string>{"1 hidden mesh", "4 clips", "1 prop"}));
    }

    static void anEditedClipDoesNotKeepTheBindPoseFromBecomingTheRestPose() {
        using namespace people;
        for (const Motion& motion : {Motion(walk), holding({{{"Hips", rotatedBy(0, 70, 0)}}})}) {
            Model fighter = Person{.rest = {{{"Hips", rotatedBy(8, 20, 0)}}}}.model(motion, 3);
            const Model upright = Person().model();
            fighter.meshes = upright.meshes;
            fighter.skeleton = must(Skeleton::create({fighter.skeleton.nodes().begin(), fighter.skeleton.nodes().end()},
                                                     {upright.skeleton.skins()[0]}));
            for (const ClipEdit& edit : ClipRecipe{Reposition(), CloseLoop(), InPlace(), Mirror(), LockFeet()}) {
                const Scene scene = changed(sceneOf(fighter), [&](Workspace& workspace) {
                    changeRecipe(workspace, ClipRef{workspace.character, "Motion"},
                                 [&](ClipRecipe& recipe) { recipe = {edit}; });
                });
                const Result<FixedScene> fixed = applyFix(scene, {}, {.title = "Bind", .ofModel = {RestToBind()}});
                QVERIFY2(fixed, (std::string(titleOf(edit)) + ": " + failure(fixed)).c_str());
            }
        }
    }

    static void aLongTakeIsLoopedAtItsCycleAndAShortOneIsClosed() {
        const auto startsLookingAside = [](const people::Person& person, float time) {
            people::Posture posture = people::walk(person, time);
            posture.rotations["Neck"] = people::rotatedBy(0, 140 * std::max(0.5F - time, 0.F), 0);
            return posture;
        };
        const auto loopedDuration = [&](float seconds) {
            const Scene scene = sceneOf(people::Person().model(startsLookingAside, seconds));
            const Finding seam{.id = "loop-seam", .file = scene.workspace.character, .clip = "Motion"};
            return must(applyFix(scene, seam.id, fixesFor(scene, {}, seam).at(0))).scene.character->clips[0].duration();
        };
        CHECK_WITHIN(loopedDuration(2), 2, 1e-3);
        CHECK_WITHIN(loopedDuration(4), 1, 0.04);
    }

    static void texturesAreScaledDownAsLight() {
        Model model = armPlan().build();
        Image stripes{8, 4};
        for (int pixel = 0; pixel < 32; ++pixel)
            stripes.rgba.insert(stripes.rgba.end(), {static_cast<std::uint8_t>(pixel % 2 * 255), 0, 0, 255});
        model.images = {std::make_shared<const Image>(stripes)};
        model.materials.emplace_back().texture(TextureRole::baseColor).image = 0;
        model.meshes[0].primitives[0].material = 0;
        const Image small = *exportedWith(sceneOf(model), {.largestTexture = 2}).images.at(0);
        QVERIFY(small.width == 2 && small.height == 1);
        // Half the light is 188 in sRGB; the mean of the numbers would be 128. Each edge leans to its own stripe.
        CHECK_WITHIN((small.rgba[0] + small.rgba[4]) / 2.0, 188, 3);
        QCOMPARE(exportedWith(sceneOf(model), {.largestTexture = 8}).images.at(0)->rgba, stripes.rgba);

        const auto meanAs = [&](TextureRole role) {
            model.materials[0] = {};
            model.materials[0].texture(role).image = 0;
            const Image map = *exportedWith(sceneOf(model), {.largestTexture = 2}).images.at(0);
            return (map.rgba[0] + map.rgba[4]) / 2.0;
        };
        CHECK_WITHIN(meanAs(TextureRole::emissive), 188, 3);
        CHECK_WITHIN(meanAs(TextureRole::occlusion), 128, 3);
    }

    static void aVrmKeepsItsNodeNumbersAndExtras() {
        GltfBuilder gltf;
        gltf.set("nodes/1", R"({"name": "hair_end", "extras": {"soft": true}})").set("nodes/0/children", "[1]");
        gltf.set("extensionsUsed", R"(["VRMC_springBone"])")
            .set("extensions/VRMC_springBone", R"({"springs": [{"joints": [{"node": 1}]}]})");
        const auto model = std::make_shared<const Model>(must(decodeGlb(gltf.glb(), "a.vrm")));
        const RewrittenGlb written =
            must(rewriteGlb(*applyRecipe({RemoveBones(), SkinRigidMeshes()}, model).model, {}));
        const QJsonValue json = jsonOfGlb(written.bytes);
        QVERIFY(json["nodes"][1]["extras"]["soft"].toBool() && json["extensions"]["VRMC_springBone"].isObject());
        QCOMPARE(withId(written.warnings, "export-nodes-kept").size(), 1U);
    }

    static void formatThreeOpensWholeAndHoldsEveryKindOfEdit() {
        const Folder folder;
        Workspace workspace{folder / "hero.glb"};
        workspace.attachments = {{.bone = "hand", .name = "grip"}};
        const ClipRef walk{workspace.character, "Walk"};
        workspace.sequences = {{.name = "Mix", .blend = BlendSetup{.kind = BlendKind::mix, .a = walk}},
                               {.name = "Stretch", .isRangeOfMotion = true}};
        workspace.review = {
            {{walk, Mark::redo}}, {{"Knee pops", walk, 0.5F, "shin", Camera{.yaw = 90}}}, folder / "old/hero.glb"};
        workspace.budget = {9000, 80, 4, 64};
        workspace.mutedKinds = {"loop-seam"};
        workspace.hiddenBones = {"tail"};
        workspace.textureFiles = {{"skin.png", folder / "maps/skin_v2.png"}};
        workspace.exportSetup = {true, true, true, true, true, 512};
        workspace.modelEdits = {{workspace.character,
                                 {Repack(),
                                  RemoveBones{false, false, {"a"}},
                                  Rescale{2},
                                  ApplyTransforms(),
                                  FillWeights(),
                                  ClearStrayWeights(),
                                  NormalizeWeights(),
                                  LimitInfluences{2},
                                  LiftSkinnedMeshes(),
                                  SkinRigidMeshes(),
                                  IsolateScales(),
                                  MergeSkins(),
                                  AddJoints{{"b"}},
                                  AddRoot{"base"},
                                  AddArmature(),
                                  LimitJoints{72, true},
                                  RestToBind{true},
                                  OrderJoints(),
                                  UniqueNames{true, 31},
                                  KeyAllBones(),
                                  SplitPrimitives{100},
                                  RenameBones{{{"c", "d"}}}}}};
        workspace.clipEdits = {
            {walk,
             {RenameClip{"e"}, Trim{{1, 2}}, StartAtZero(), TrimEnds{false, false}, BestLoop{1, 2}, Reverse(),
              ChangeSpeed{2}, FixSignFlips{false}, Mirror(), Smooth{0.5F}, Reposition{false, false, false},
              CloseLoop{0.25F}, LockFeet{0.5F}, MoveRootMotion{true}, InPlace{.withTurning = true}, Resample{24},
              PlainKeys(), BakeSprings(), ReduceKeys{0.5F, false}}}};
        workspace.variant = "Gold";
        workspace.expressions = {{"happy", 0.5F}};
        workspace.gaze = {10, -5};
        workspace.clipEdits[0].edits[5].isOff = true;
        QVERIFY(workspace.modelEdits[0].edits.size() == kindsOf(ModelEdit()) &&
                workspace.clipEdits[0].edits.size() == kindsOf(ClipEdit()));
        QVERIFY(must(readWorkspace(folder.write(
                    "a.rigscope", must(readFile(RIGSCOPE_SOURCE_DIR "/tests/data/format-3.rigscope"))))) == workspace);
        must(writeWorkspace(workspace, folder / "b.rigscope"));
        CHECK_CONTAINS(must(readFile(folder / "b.rigscope")), "\"version\": 3,");
        QVERIFY(must(readWorkspace(folder / "b.rigscope")) == workspace);
    }
};

const Suite fixingSuite = suiteOf<FixingTest>("fixing");

} // namespace
} // namespace rigscope::test

#include "fixing_test.moc"
