#include "engine/anim/pose.h"
#include "tests/support/fbx_builder.h"
#include "tests/support/format_fixtures.h"

namespace rigscope::test {
namespace {

/// Both encodings must give one model.
Model loadFbx(const FbxBuilder& file) {
    Model model = must(loadBytes(file.binary()));
    for (const std::string& bytes : {file.ascii(), file.binary(7700)}) {
        const Model other = must(loadBytes(bytes));
        if (other.skeleton.layout() != model.skeleton.layout() ||
            verticesOf(other, other.clips.at(0), 0.3) != verticesOf(model, model.clips.at(0), 0.3))
            qFatal("The encodings of one FBX file differ");
    }
    return model;
}

glm::vec3 boneAt(const Model& model, double time, std::string_view bone) {
    return positionOf(model.skeleton, model.clips.at(model.clips.size() - 1), time, bone);
}

class FbxTest : public QObject {
    Q_OBJECT

private slots:
    static void aSkinnedArmBendsInMetres() {
        const Model model = loadFbx(FbxArm());
        QCOMPARE(model.skeleton.names(), (std::vector<std::string>{"shoulder", "elbow", "hand", "Sleeve"}));
        QCOMPARE(model.skeleton.skins()[0].joints, (std::vector{0, 1, 2}));
        QCOMPARE(describeSpace(model.source), "centimetres, +Y up");
        QCOMPARE(describeFormat(model.source), "FBX 7400 binary");
        QVERIFY(model.warnings.empty());
        CHECK_NEAR(cloudGap(verticesOf(model, model.clips.at(0), 1), {{1, 0, 0}, {1, 1, 0}, {0, 0, 0}}), 0.0);
        CHECK_NEAR(boneAt(model, 1.0 / 3, "hand"), glm::vec3(1 + std::sqrt(0.75), 0.5, 0));
    }

    static void noUnitIsLeftAsAScaleOnAHand() {
        FbxBuilder blender;
        blender.creator = "Blender";
        const FbxBuilder::Id armature = blender.model("Armature", 0, {100, 0, 0}, "Null");
        blender.set(armature, "Lcl Scaling", {100, 100, 100});
        blender.set(armature, "Lcl Rotation", {-90, 0, 0});
        blender.set(blender.model("hand", armature, {1, 0, 0}), "Lcl Rotation", {90, 0, 0});
        for (const Model& model : {loadFbx(FbxArm()), loadFbx(blender)}) {
            CHECK_NEAR(must(modelTransform(model.skeleton, restPose(model.skeleton), "hand")), toMatrix({{2, 0, 0}}));
            for (const Node& node : model.skeleton.nodes())
                CHECK_NEAR(toMatrix({{}, node.rest.rotation, node.rest.scale}), glm::mat4(1));
        }
    }

    static void declaredAxesAndUnitsAreConverted() {
        FbxArm max;
        for (const auto& [name, value] :
             {std::pair("UpAxis", 2.0), {"FrontAxis", 1}, {"FrontAxisSign", -1}, {"UnitScaleFactor", 2.54}})
            max.setGlobal(name, value);
        const Model model = loadFbx(max);
        QCOMPARE(describeSpace(model.source), "inches, +Z up");
        CHECK_NEAR(boneAt(model, 1, "hand"), glm::vec3(2.54, 0, -2.54));
        CHECK_NEAR(cloudGap(verticesOf(model), {{2.54, 0, 0}, {5.08, 0, 0}, {2.54, 0, -2.54}}), 0.0);
        Pose bound;
        evaluateBindPose(model.skeleton, bound);
        CHECK_NEAR(bound.model[2], restPose(model.skeleton).model[2]);
    }

    static void pivotsAndPreRotationAddNoNodes() {
        FbxArm arm;
        arm.set(arm.elbow, "RotationPivot", {50, 0, 0});
        arm.set(arm.shoulder, "PreRotation", {0, 0, 90});
        const Model model = loadFbx(arm);
        QCOMPARE(model.skeleton.size(), 4);
        // Half a metre from a pivot at 1.5, turned by 30 degrees, and all of that by 90.
        CHECK_WITHIN(boneAt(model, 1.0 / 3, "hand"), glm::vec3(-0.25, 1.5 + std::sqrt(0.75) / 2, 0), 1e-4);
    }

    static void aGeometricTransformMovesTheMeshAlone() {
        FbxBuilder file;
        const FbxBuilder::Id box = file.model("box", 0, {}, "Mesh");
        file.set(box, "GeometricTranslation", {0, 0, 100});
        file.mesh(box, {0, 0, 0, 100, 0, 0, 100, 100, 0, 0, 100, 0}, {0, 1, 2, ~3});
        file.model("lid", box, {0, 100, 0}, "Null");
        const Model model = loadFbx(file);
        QCOMPARE(totalsOf(model).triangles, 2);
        CHECK_NEAR(cloudGap(verticesOf(model), {{0, 0, 1}, {1, 0, 1}, {1, 1, 1}, {0, 1, 1}}), 0.0);
        CHECK_NEAR(boneAt(model, 0, "lid"), glm::vec3(0, 1, 0));
    }

    static void eachInheritModeTakesItsOwnShareOfTheParentsScale() {
        // The shoulder is twice as long in x; the elbow, at 2, points up. Its hand is 1 along its own x.
        for (const auto& [mode, height] : {std::pair(0.0, 2.F), {1, 1}, {2, 1}}) {
            FbxArm arm;
            arm.set(arm.shoulder, "Lcl Scaling", {2, 1, 1});
            arm.set(arm.elbow, "InheritType", {mode});
            arm.set(arm.hand, "InheritType", {1});
            const Model model = loadFbx(arm);
            CHECK_NEAR(boneAt(model, 1, "hand"), glm::vec3(2, height, 0));
            CHECK_NEAR(boneAt(model, 0, "hand"), glm::vec3(mode == 2 ? 3 : 4, 0, 0));
            QCOMPARE(model.skeleton.names().size(), 4);
            QCOMPARE(model.skeleton.path(must(model.skeleton.find("hand"))), "shoulder/elbow/hand");
        }
    }

    static void curvesKeepTheirTangentsStepsAndWholeTurns() {
        FbxArm arm;
        const FbxBuilder::Id layer = arm.take("Late", 10, 11);
        arm.animate(layer, arm.shoulder, "Lcl Translation", 'Y', {{10, 0, FbxKey::cubic, 400}, {11, 100}});
        arm.animate(layer, arm.shoulder, "Lcl Scaling", 'Z', {{10, 1, FbxKey::stepped}, {10.5, 3}});
        arm.animate(layer, arm.elbow, "Lcl Rotation", 'Z', {{10, 0}, {11, 1440}});
        arm.take("Empty", 0, 1);
        const Model model = loadFbx(arm);
        QCOMPARE(model.clips.names(), (std::vector<std::string>{"Bend", "Late"}));
        CHECK_NEAR(model.clips[1].duration(), 1.0);
        // Hermite's curve at one half: the mean of the ends, and an eighth of the difference of the slopes.
        CHECK_WITHIN(boneAt(model, 0.5, "shoulder"), glm::vec3(0, 1, 0), 1e-4);
        CHECK_WITHIN(boneAt(model, 0.125, "hand").x, 0.0, 1e-4);
        const Curve& scale = *model.clips[1].curveOf(0, Property::scale);
        QCOMPARE(std::pair(sampleVector(scale, 0.49).z, sampleVector(scale, 0.5).z), std::pair(1.F, 3.F));
        QCOMPARE(model.warnings.size(), 1);
        QCOMPARE(model.warnings[0].id, "fbx-curve-tangents");
    }

    static void layersAreMixedByTheirWeights() {
        FbxArm arm;
        const FbxBuilder::Id layer = arm.add("AnimationLayer", "Extra", "", arm.bend - 1);
        arm.set(layer, "Weight", {50});
        arm.animate(layer, arm.elbow, "Lcl Rotation", 'Z', {{0, 0}, {1, -120}});
        const Model model = loadFbx(arm);
        CHECK_NEAR(boneAt(model, 1, "hand"), glm::vec3(1 + std::sqrt(0.75), 0.5, 0));
        QCOMPARE(withId(model.warnings, "fbx-animation-layers").size(), 1);
    }

    static void shapesPlayWithTheirInBetweensAndMasks() {
        FbxArm arm;
        const FbxBuilder::Id layer = arm.take("Puff", 0, 1);
        arm.animate(layer, arm.shapes(arm.geometry, "Puff", {0}, {{0, 0, 100}, {0, 100, 0}}, {50, 100}),
                    "DeformPercent", 'X', {{0, 0}, {1, 100}});
        arm.set(arm.shapes(arm.geometry, "Lift", {1, 2}, {{0, 0, 100}}, {100, 25}), "DeformPercent", {100});
        const Model model = loadFbx(arm);
        QCOMPARE(model.skeleton.node(3).morphs[1].name, "Puff");
        CHECK_NEAR(cloudGap(verticesOf(model, model.clips.at(1), 0.75), {{1, 0.5, 0.5}, {2, 0, 1}, {1, 1, 0.25}}), 0.0);
        for (const char* id : {"fbx-in-between-shapes", "fbx-masked-shapes", "fbx-shape-dropped"})
            QCOMPARE(toString(withId(model.warnings, id).at(0).severity), "info");
    }

    static void weightsFollowTheirPointsAcrossMaterials() {
        // Two triangles share an edge's place but not its points, and the later one has the first material.
        FbxArm arm(false);
        const FbxBuilder::Id owner = arm.model("elbow", 0, {}, "Mesh");
        const FbxRecord materials{"LayerElementMaterial",
                                  {0},
                                  {{"MappingInformationType", {"ByPolygon"}},
                                   {"ReferenceInformationType", {"IndexToDirect"}},
                                   {"Materials", {std::vector{1, 0}}}}};
        const FbxBuilder::Id skin =
            arm.add("Deformer", "", "Skin",
                    arm.mesh(owner, {100, 0, 0, 100, 100, 0, 0, 0, 0, 100, 0, 0, 100, 100, 0, 200, 0, 0},
                             {0, 1, ~2, 3, 4, ~5}, {materials}));
        for (const char* name : {"Skin", "Cloth"}) arm.add("Material", name, "", owner);
        arm.cluster(skin, arm.elbow, {100, 0, 0}, {3, 4, 5}, {2, 2, 2});
        arm.cluster(skin, arm.shoulder, {}, {0, 1, 2}, {1, 1, 1});
        const Model model = loadFbx(arm);
        const std::vector<glm::vec3> bent = verticesOf(model, model.clips.at(0), 1);
        const std::vector<glm::vec3> expected = {{1, 0, 0}, {1, 1, 0}, {0, 0, 0}, {1, 0, 0}, {0, 0, 0}, {1, 1, 0}};
        for (std::size_t i = 0; i < expected.size(); ++i) CHECK_NEAR(bent.at(i), expected[i]);
        QCOMPARE(model.materialOf(model.meshes[0].primitives[1]).name, "Skin");
        QCOMPARE(model.meshes[0].primitives[1].influences[0].weight, 2);
    }

    static void meshesBoundInAnotherPoseGetASkinOfTheirOwn() {
        for (const double elbowWasAt : {100, 150}) {
            FbxArm arm;
            arm.cluster(arm.geometry + 1, arm.shoulder, {}, {}, {});
            const FbxBuilder::Id skin = arm.add(
                "Deformer", "", "Skin",
                arm.mesh(arm.model("Cuff", 0, {}, "Mesh"), {0, 0, 0, 0, 100, 0, elbowWasAt, 0, 100}, {0, 1, ~2}));
            arm.cluster(skin, arm.shoulder, {}, {0, 1}, {1, 1});
            arm.cluster(skin, arm.elbow, {elbowWasAt, 0, 0}, {2}, {1});
            const Model model = loadFbx(arm);
            QCOMPARE(model.skeleton.skins().size(), elbowWasAt == 100 ? 1 : 2);
            CHECK_NEAR(verticesOf(model).back(), glm::vec3(1, 0, 1));
        }
    }

    static void whatIsNotShownGetsAWarning() {
        FbxArm arm;
        arm.add("Geometry", "", "NurbsSurface", arm.model("Cape", 0, {}, "Null"));
        arm.add("Deformer", "", "Skin", arm.geometry);
        const Model model = must(loadBytes(edited(arm.ascii(), "a: 1,1,1", "a: 1,0,1")));
        for (const char* id : {"fbx-geometry-dropped", "fbx-deformer-dropped", "partly-skinned"})
            QCOMPARE(toString(withId(model.warnings, id).at(0).severity), "warning");
    }

    static void anEmbeddedTextureIsDecoded() {
        FbxArm arm;
        arm.texture(arm.sleeve, R"(C:\art\cloth.tga)", redAndBlueTga());
        for (const std::string& bytes : {arm.ascii(), arm.binary()}) {
            const Model model = must(loadBytes(bytes));
            const int image = model.materialOf(model.meshes[0].primitives[0]).texture(TextureRole::baseColor).image;
            QVERIFY(model.images.at(image) && *model.images[image] == redAndBlue());
            QVERIFY(model.companions.empty());
        }
    }
};

const Suite fbxSuite = suiteOf<FbxTest>("fbx");

} // namespace
} // namespace rigscope::test

#include "fbx_test.moc"
