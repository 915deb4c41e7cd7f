#include "engine/core/files.h"
#include "engine/inspect/diff.h"
#include "engine/scene/export.h"
#include "tests/support/fixtures.h"
#include "tests/support/gltf_builder.h"

namespace rigscope::test {
namespace {

Model saved(const Folder& folder, const Model& model) {
    return must(loadModel(save(folder, model)));
}

class ExportTest : public QObject {
    Q_OBJECT

private slots:
    static void anyJointOrderLeavesTheMotionUnchanged() {
        const Folder folder;
        for (unsigned seed = 0; seed < 25; ++seed) {
            std::mt19937 random(seed);
            RigPlan plan = randomPlan(random, 2 + static_cast<int>(seed));
            const Model original = saved(folder, plan.build());
            std::ranges::shuffle(plan.joints, random);
            const ModelPtr other = std::make_shared<const Model>(plan.build("other.glb"));
            QVERIFY(must(exportGlb(sceneOf(original), {.orderLike = other}, folder / "out.glb")).warnings.empty());
            const Model reordered = must(loadModel(folder / "out.glb"));
            QVERIFY(diffRigs(reordered, *other).okByIndex);
            QVERIFY(verticesOf(reordered, reordered.clips.at(0), 0.6) ==
                    verticesOf(original, original.clips.at(0), 0.6));
        }
    }

    static void aPropKeepsTheShapeOfItsDefaultMorphWeights() {
        const Folder folder;
        GltfBuilder prop;
        prop.set("meshes/0/primitives/0/targets",
                 R"([{"POSITION": )" + QByteArray::number(prop.floats({0, 0, 0, 0, 0, 0, 0, 10, 0}, "VEC3")) + "}]")
            .set("meshes/0/weights", "[0.5]");
        Workspace workspace{.character = save(folder, armPlan().build())};
        workspace.attachments = {{"hand", folder.write("prop.glb", prop.glb())}};
        ModelCache cache;
        must(exportGlb(must(loadScene(workspace, cache)), {.setup = {.withProps = true}}, folder / "out.glb"));
        CHECK_NEAR(std::ranges::max(verticesOf(must(loadModel(folder / "out.glb"))), {},
                                    [](glm::vec3 point) { return point.y; }),
                   glm::vec3(2, 6, 0));
    }

    static void chosenClipsAreMergedByName() {
        const Folder folder;
        RigPlan other = bipedPlan();
        other.swapJoints("upperarm.l", "upperarm.r");
        other.nodes.push_back({"tail", 1});
        other.clips = {{"Wave",
                        {turns(other["upperarm.r"], {0, 1}, {aboutZ(0), aboutZ(90)}, Interpolation::step),
                         turns(other["tail"], {3}, {aboutZ(5)})}},
                       {"Wag", {turns(other["tail"], {0}, {aboutZ(5)})}}};
        const Scene scene = sceneOf(saved(folder, bipedPlan().build()), {saved(folder, other.build("more.glb"))});
        const Findings warnings = must(exportGlb(scene, {}, folder / "out.glb")).warnings;
        for (const char* id : {"unbound-track", "export-clip-renamed", "export-clip-dropped"})
            QVERIFY2(withId(warnings, id).size() == 1, id);
        const Model merged = must(loadModel(folder / "out.glb"));
        QCOMPARE(merged.clips.names(), std::vector<std::string>({"Wave", "Wave (more)"}));
        QCOMPARE(merged.clips[1].duration(), 3);
        CHECK_NEAR(positionOf(merged.skeleton, merged.clips.at(1), 0.9, "hand.r"), glm::vec3(-0.75F, 1.5F, 0));
        CHECK_NEAR(positionOf(merged.skeleton, merged.clips.at(1), 1, "hand.r"), glm::vec3(-0.25F, 1, 0));

        must(exportGlb(scene, {std::vector{1}}, folder / "out.glb"));
        QCOMPARE(must(loadModel(folder / "out.glb")).clips.names(), std::vector<std::string>{"Wave"});
    }

    static void extrasExtensionsAndTexturesSurvive() {
        const Folder folder;
        QVERIFY(QImage(2, 2, QImage::Format_Mono).save((folder / "skin.png").c_str()));
        GltfBuilder character;
        character.set("nodes/0/matrix", "[1,0,0,0, 0,1,0,0, 0,0,1,0, 0,7,0,1]")
            .set("nodes/0/extras/hp", "3")
            .set("extras/author", R"("me")");
        character.set("images", R"([{"uri": "skin.png"}])").set("textures", R"([{"source": 0}])");
        character.set(
            "materials",
            R"([{"emissiveTexture": {"index": 0}, "extensions": {"KHR_materials_sheen": {"sheenRoughnessFactor": 0.5}}}])");
        GltfBuilder clips;
        clips.floats({0, 1, 2}, "SCALAR");
        clips.set(
            "animations",
            R"([{"extras": {"loop": true}, "samplers": [{"input": 1, "output": 0}], "channels": [{"sampler": 0, "extras": 4, "target": {"node": 0, "path": "scale"}}]}])");
        const Scene scene = sceneOf(must(loadModel(folder.write("a.gltf", character.gltf()))),
                                    {must(loadModel(folder.write("b.gltf", clips.gltf())))});
        QVERIFY(must(exportGlb(scene, {}, folder / "out.glb")).warnings.empty());
        CHECK_CONTAINS(failure(exportGlb(scene, {}, folder / "skin.png")), "never overwritten");

        remove(folder / "skin.png");
        const QJsonValue json = jsonOfGlb(must(readFile(folder / "out.glb")));
        QCOMPARE(json["extras"]["author"], "me");
        QCOMPARE(json["nodes"][0]["extras"]["hp"], 3);
        QCOMPARE(json["materials"][0]["extensions"]["KHR_materials_sheen"]["sheenRoughnessFactor"], 0.5);
        QCOMPARE(json["animations"][0]["extras"]["loop"], true);
        QCOMPARE(json["animations"][0]["channels"][0]["extras"], 4);
        QVERIFY(json["nodes"][0]["matrix"].isUndefined() && json["nodes"][0]["translation"][1] == 7);
        QVERIFY(must(loadModel(folder / "out.glb")).images.at(0));
    }

    static void stockNamesAreToldApartAndAnotherUnitIsWarnedOf() {
        const Folder folder;
        RigPlan plan = bipedPlan();
        plan.clips[0].first = "mixamo.com";
        for (Node& node : plan.nodes) node.rest.translation *= 100;
        const Scene scene = sceneOf(saved(folder, bipedPlan().build()),
                                    {saved(folder, plan.build("a/walk.glb")), saved(folder, plan.build("b/walk.glb"))});
        QCOMPARE(withId(must(exportGlb(scene, {}, folder / "out.glb")).warnings, "unit-scale").size(), 2);
        QCOMPARE(must(loadModel(folder / "out.glb")).clips.names(),
                 std::vector<std::string>({"Wave", "mixamo.com (walk)", "mixamo.com (walk) #2"}));
    }

    static void anInputIsNeverOverwritten() {
        const Folder folder;
        const Model model = saved(folder, armPlan().build());
        const std::string before = must(readFile(model.file));
        create_symlink(model.file, folder / "link.glb");
        for (const char* name : {"rig.glb", "./rig.glb", "link.glb"})
            CHECK_CONTAINS(failure(exportGlb(sceneOf(model), {}, folder / name)), "never overwritten");
        QCOMPARE(must(readFile(model.file)), before);
    }

    static void anOrderThatCannotBeMetIsSaid() {
        const Folder folder;
        RigPlan fewer = bipedPlan();
        std::erase(fewer.joints, fewer["head"]);
        const Scene scene = sceneOf(saved(folder, fewer.build()));
        CHECK_CONTAINS(must(exportGlb(scene, {.orderLike = std::make_shared<const Model>(bipedPlan().build("all.glb"))},
                                      folder / "out.glb"))
                           .warnings.at(0)
                           .message,
                       "still fails");
        CHECK_CONTAINS(
            failure(exportGlb(scene, {.orderLike = std::make_shared<const Model>(armPlan().build("arm.glb"))},
                              folder / "out.glb")),
            "shares no joint names");
    }
};

const Suite exportSuite = suiteOf<ExportTest>("export");

} // namespace
} // namespace rigscope::test

#include "export_test.moc"
