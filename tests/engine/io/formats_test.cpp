#include "engine/inspect/diff.h"
#include "engine/scene/export.h"
#include "tests/support/fbx_builder.h"
#include "tests/support/format_fixtures.h"

namespace rigscope::test {
namespace {

std::vector<std::string> jointNamesOf(const Model& model) {
    std::vector<std::string> names;
    for (const int joint : jointOrder(model.skeleton, model.clips)) names.push_back(model.skeleton.node(joint).name);
    return names;
}

class FormatsTest : public QObject {
    Q_OBJECT

private slots:
    static void everyFormatBendsTheSameArmAndExportsIt() {
        for (const std::string& bytes : {FbxArm().binary(), colladaArm(), iqmArm(), bvhArm()}) {
            const Folder folder;
            const Model source = must(loadModel(folder.write("arm", bytes)));
            must(exportGlb(sceneOf(source), {}, folder / "arm.glb"));
            for (const Model& model : {source, must(loadModel(folder / "arm.glb"))}) {
                QCOMPARE(model.clips.size(), 1);
                CHECK_NEAR(model.clips[0].duration(), 1.0);
                CHECK_WITHIN(positionOf(model.skeleton, model.clips.at(0), 0.5, "hand"),
                             glm::vec3(1 + std::sqrt(0.5), std::sqrt(0.5), 0), 1e-4);
                QCOMPARE(jointNamesOf(model), jointNamesOf(source));
                if (source.source.format == "BVH") continue;
                CHECK_WITHIN(cloudGap(verticesOf(model, model.clips.at(0), 1), {{1, 0, 0}, {1, 1, 0}, {0, 0, 0}}), 0.0,
                             1e-4);
                const Primitive& sleeve = model.meshes[0].primitives[0];
                const auto corner = [&](int i) { return sleeve.positions[sleeve.indices[i]]; };
                CHECK_NEAR(glm::cross(corner(1) - corner(0), corner(2) - corner(0)), glm::vec3(0, 0, 1));
            }
        }
    }

    static void jointOrderAndDeclaredSpaceAreTheFilesOwn() {
        const Model collada = must(loadBytes(colladaArm()));
        QCOMPARE(jointNamesOf(collada), (std::vector<std::string>{"elbow", "hand", "shoulder"}));
        QCOMPARE(describeSpace(collada.source), "centimetres, +Z up");
        QVERIFY(collada.warnings.empty());
        const Model bvh = must(loadBytes(bvhArm(), "wave.bvh"));
        QCOMPARE(jointNamesOf(bvh), (std::vector<std::string>{"shoulder", "elbow", "hand"}));
        QCOMPARE(bvh.clips[0].name(), "wave");
        QVERIFY(bvh.meshes.empty());
        QCOMPARE(must(loadBytes(iqmArm())).clips[0].ownWrap(), Wrap::loop);
    }

    static void bvhNamesMayHaveBlanks() {
        const Model model = must(loadBytes(edited(bvhArm(), "JOINT elbow\n{", "\tJOINT  Bip01 L Forearm {")));
        QCOMPARE(jointNamesOf(model), (std::vector<std::string>{"shoulder", "Bip01 L Forearm", "hand"}));
        CHECK_NEAR(positionOf(model.skeleton, model.clips.at(0), 1, "hand"), glm::vec3(1, 1, 0));
    }

    static void bvhJointsOfOneNameKeepTheirOwnChannels() {
        const Model model = must(loadBytes(edited(bvhArm(), "JOINT elbow", "JOINT shoulder")));
        CHECK_NEAR(positionOf(model.skeleton, model.clips.at(0), 1, "hand"), glm::vec3(1, 1, 0));
    }

    static void iqmClipsWithoutNamesBindByIndexOnlyWhenTheCountsMatch() {
        const Model clips = must(loadBytes(iqmArm({.joints = false, .mesh = false}), "clips.iqm"));
        const Scene scene = sceneOf(must(loadBytes(iqmArm({.clip = false}), "arm.iqm")), {clips});
        CHECK_WITHIN(positionOf(scene.character->skeleton(), scene.character->clips.at(0), 1, "hand"),
                     glm::vec3(1, 1, 0), 1e-4);
        QCOMPARE(withId(scene.character->warningsFor(1), "bound-by-index").size(), 1);
        QCOMPARE(sceneOf(bipedPlan().build(), {clips}).character->sources[1].report.quality, BindQuality::none);
    }

    static void clipsOfOtherFormatsPlayOnAGlbAndExportWithIt() {
        FbxArm withStillObject(false);
        withStillObject.animate(withStillObject.bend, withStillObject.model("Rig", 0, {}, "Null"), "Lcl Translation",
                                'X', {{0, 0}, {1, 0}});
        for (const std::string& bytes : {withStillObject.ascii(), bvhArm()}) {
            const Folder folder;
            const Scene scene = sceneOf(must(loadModel(save(folder, armPlan().build()))),
                                        {must(loadModel(folder.write("clips", bytes)))});
            QVERIFY(scene.character->warningsFor(1).empty());
            must(exportGlb(scene, {}, folder / "out.glb"));
            const Model merged = must(loadModel(folder / "out.glb"));
            CHECK_NEAR(positionOf(merged.skeleton, merged.clips.at(2), 1, "hand"), glm::vec3(1, 1, 0));
        }
    }

    static void aUnitOrAxisThatStandsInTheWayIsReported() {
        const Model glb = armPlan().build();
        FbxArm metres(false);
        metres.setGlobal("UnitScaleFactor", 100);
        QCOMPARE(withId(diffRigs(glb, must(loadBytes(metres.binary()))).findings, "unit-scale").size(), 1);
        QCOMPARE(withId(diffRigs(glb, must(loadBytes(iqmArm()))).findings, "up-axis").size(), 1);
    }

    static void aClipFileThatRestsInAFrameIsNoError() {
        for (const bool sameAxes : {true, false}) {
            FbxBuilder file;
            RigPlan plan;
            const FbxBuilder::Id layer = file.take("Curl", 0, 1);
            FbxBuilder::Id joint = 0;
            for (int i = 0; i < 5; ++i) {
                plan.nodes.push_back({std::to_string(i), i - 1, {{0, 1, 0}}});
                plan.joints.push_back(i);
                joint = file.model(std::to_string(i), joint, sameAxes ? glm::dvec3(0, 100, 0) : glm::dvec3(100, 0, 0));
                file.set(joint, "Lcl Rotation", {0, 0, 30});
                file.animate(layer, joint, "Lcl Rotation", 'Z', {{0, 30}, {1, 0}});
            }
            const Findings found = diffRigs(plan.build(), must(loadBytes(file.binary()))).findings;
            QCOMPARE(toString(withId(found, "rest-rotation").at(0).severity), sameAxes ? "info" : "error");
        }
    }

    static void scaleCompensationBindsOrWarns() {
        FbxArm stretching;
        stretching.set(stretching.elbow, "InheritType", {2});
        stretching.animate(stretching.bend, stretching.shoulder, "Lcl Scaling", 'X', {{0, 1}, {1, 2}});
        const Model clips = must(loadBytes(stretching.binary(), "clips.fbx"));
        const Scene same = sceneOf(must(loadBytes(stretching.binary())), {clips});
        CHECK_NEAR(positionOf(same.character->skeleton(), same.character->clips.at(1), 1, "hand"), glm::vec3(2, 1, 0));
        QVERIFY(same.character->warningsFor(1).empty());
        const Findings plain = sceneOf(must(loadBytes(FbxArm().binary())), {clips}).character->warningsFor(1);
        QCOMPARE(plain.size(), 1);
        QCOMPARE(plain[0].id, "fbx-scale-compensation");
    }

    static void propsLoadWhateverTheyAreCalled() {
        for (const auto& [extension, bytes] : triangleProps())
            for (const std::string& name : {"prop" + extension, std::string("prop.glb")})
                CHECK_NEAR(cloudGap(verticesOf(must(loadBytes(bytes, name))), {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}), 0.0);
    }

    static void anExportSaysWhatItTakesFromOutsideTheFolder() {
        const Folder folder;
        folder.write("secret.tga", redAndBlueTga());
        folder.write("hero/own.tga", redAndBlueTga());
        create_symlink(folder / "secret.tga", folder / "hero/link.tga");
        for (const std::string path : {"own.tga", "../secret.tga", "link.tga"}) {
            FbxArm arm;
            arm.texture(arm.sleeve, path);
            const Model model = must(loadModel(folder.write("hero/arm.fbx", arm.binary()), {TextureLoad::none}));
            const ExportReport report = must(exportGlb(sceneOf(model), {}, folder / "out.glb"));
            QCOMPARE(withId(report.warnings, "export-outside-file").size(), path == "own.tga" ? 0 : 1);
            QVERIFY(*must(loadModel(folder / "out.glb")).images.at(0) == redAndBlue());
        }
    }
};

const Suite formatsSuite = suiteOf<FormatsTest>("formats");

} // namespace
} // namespace rigscope::test

#include "formats_test.moc"
