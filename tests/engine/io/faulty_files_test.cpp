#include "engine/inspect/check.h"
#include "engine/io/encode_glb.h"
#include "engine/io/rewrite_glb.h"
#include "tests/support/fbx_builder.h"
#include "tests/support/format_fixtures.h"
#include "tests/support/gltf_builder.h"

namespace rigscope::test {
namespace {

Model exportedAndRead(const Model& model) {
    return must(decodeGlb(must(rewriteGlb(model, {{model.clips.begin(), model.clips.end()}})).bytes, "again.glb"));
}

/// The triangle, wholly on the second of two joints, which rests two metres up.
GltfBuilder skinnedTriangle(std::uint8_t joint = 1) {
    GltfBuilder file;
    file.accessor(file.view(rawBytes<std::uint8_t>({joint, 0, 0, 0, joint, 0, 0, 0, joint, 0, 0, 0})), 5121, "VEC4", 3);
    file.floats({1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, "VEC4");
    file.floats({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}, "MAT4");
    return file.set("meshes/0/primitives/0/attributes", R"({"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2})")
        .set("nodes",
             R"([{"mesh": 0, "skin": 0}, {"name": "a", "children": [2]}, {"name": "b", "translation": [0, 2, 0]}])")
        .set("scenes", R"([{"nodes": [0, 1]}])")
        .set("skins", R"([{"joints": [1, 2]}])");
}

GltfBuilder withClip(GltfBuilder file, const std::vector<float>& times, const std::vector<float>& values,
                     const char* type, const QString& target) {
    const int input = file.floats(times, "SCALAR");
    const int output = file.floats(values, type);
    return file.set(
        "animations",
        QString(
            R"([{"name": "Go", "samplers": [{"input": %1, "output": %2}], "channels": [{"sampler": 0, "target": %3}]}])")
            .arg(input)
            .arg(output)
            .arg(target)
            .toUtf8());
}

QString pointerTo(const char* path) {
    return QString(R"({"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": "%1"}}})").arg(path);
}

class FaultyFilesTest : public QObject {
    Q_OBJECT

private slots:
    static void aNanKeyIsDroppedNamedAndNotExported() {
        const Model model = must(loadBytes(
            withClip({}, {0, 1, 2}, {0, 0, 0, NAN, 9, 9, 4, 0, 0}, "VEC3", R"({"node": 0, "path": "translation"})")
                .glb()));
        const Finding finding = withId(model.warnings, "non-finite-value").at(0);
        QVERIFY(finding.severity == Severity::error && finding.bone == "Triangle" && finding.clip == "Go" &&
                finding.time == 1);
        const Model again = exportedAndRead(model);
        QVERIFY(again.warnings.empty());
        for (const Model* shown : {&model, &again})
            CHECK_NEAR(positionOf(shown->skeleton, shown->clips.at(0), 1, "Triangle"), glm::vec3(2, 0, 0));
    }

    static void aNanAnywhereElseOpensToo() {
        GltfBuilder vertex;
        vertex.floats({0, 0, NAN, 1, 0, 0, 0, 1, 0}, "VEC3");
        GltfBuilder weight = skinnedTriangle();
        weight.floats({1, INFINITY, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, "VEC4");
        const std::string nullInNode = GltfBuilder().set("nodes/0/translation", "[null, 0, 0]").gltf();
        for (const std::string& bytes :
             {vertex.set("meshes/0/primitives/0/attributes/POSITION", "1").glb(),
              weight.set("meshes/0/primitives/0/attributes/WEIGHTS_0", "4").glb(), nullInNode,
              edited(nullInNode, "null", "NaN"), edited(nullInNode, "null", "-Infinity"),
              edited(FbxArm().ascii(), "a: 0,90", "a: 0,1.#INF"), edited(FbxArm().ascii(), "a: 100,0,0", "a: nan,0,0"),
              edited(bvhArm(), "45", "-nan")}) {
            const Model model = must(loadBytes(bytes));
            QVERIFY2(!withId(model.warnings, "non-finite-value").empty(), bytes.c_str());
            QCOMPARE(verticesOf(model, model.clips.at(0), 0.5).size(), model.source.format == "BVH" ? 0 : 3);
            QVERIFY(!model.source.isGltf() || exportedAndRead(model).warnings.empty());
        }
    }

    static void jointsWithoutAMatrixAreBoundAtRest() {
        for (const std::uint8_t joint : {0, 1}) {
            const Model model = must(loadBytes(skinnedTriangle(joint).set("skins/0/inverseBindMatrices", "3").glb()));
            QCOMPARE(toString(withId(model.warnings, "missing-inverse-binds").at(0).severity),
                     joint == 1 ? "error" : "warning");
            CHECK_NEAR(verticesOf(model)[2], glm::vec3(0, 1, 0));
            QVERIFY(exportedAndRead(model).warnings.empty());
        }
    }

    static void aNodeInTwoScenesIsWhereTheShownOneHasIt() {
        GltfBuilder file;
        file.set(
                "nodes",
                R"([{"name": "Hips", "mesh": 0}, {"children": [0], "translation": [1, 0, 0]}, {"children": [0], "translation": [2, 0, 0]}])")
            .set("scenes", R"([{"nodes": [1]}, {"nodes": [2]}])");
        for (const int scene : {0, 1}) {
            const Model model = must(loadBytes(file.set("scene", QByteArray::number(scene)).glb()));
            CHECK_NEAR(verticesOf(model)[0], glm::vec3(scene + 1, 0, 0));
            QCOMPARE(withId(model.warnings, "shared-node").size(), 1);
            QVERIFY(exportedAndRead(model).warnings.empty());
        }
    }

    static void pointersToTransformsAndWeightsPlay() {
        GltfBuilder file;
        file.set("extensionsUsed", R"(["KHR_animation_pointer"])")
            .set("meshes/0/primitives/0/targets", R"([{"POSITION": 0}, {"POSITION": 0}])")
            .set("meshes/0/weights", "[0.5, 0]");
        for (const auto& [animated, secondVertex] :
             {std::pair(withClip(file, {0, 1}, {0, 0, 0, 0, 4, 0}, "VEC3", pointerTo("/nodes/0/translation")),
                        glm::vec3(1.5, 2, 0)),
              {withClip(file, {0, 1}, {0, 0, 1, 1}, "SCALAR", pointerTo("/nodes/0/weights")), glm::vec3(2, 0, 0)},
              {withClip(file, {0, 1}, {0, 4}, "SCALAR", pointerTo("/nodes/0/weights/1")), glm::vec3(3.5, 0, 0)}}) {
            const Model model = must(loadBytes(animated.glb()));
            QVERIFY(model.warnings.empty());
            for (const Model& shown : {model, exportedAndRead(model)})
                CHECK_NEAR(verticesOf(shown, shown.clips.at(0), 0.5)[1], secondVertex);
        }
        QCOMPARE(withId(must(loadBytes(
                                 withClip(file, {0, 1}, {0, 1}, "SCALAR", pointerTo("/materials/0/alphaCutoff")).glb()))
                            .warnings,
                        "unsupported-channel")
                     .size(),
                 1);
    }

    static void aStrayByteInAGltfGarblesNothingElse() {
        const std::string text = GltfBuilder().set("nodes/0/name", R"("左腕")").set("meshes/0/name", R"("Zo@")").gltf();
        const Model model = must(loadBytes(edited(text, "@", "\xEB")));
        QCOMPARE(withId(model.warnings, "text-encoding").size(), 1);
        for (const Model& shown : {model, exportedAndRead(model)})
            QVERIFY(shown.skeleton.node(0).name == "左腕" && shown.meshes[0].name == "Zoë");
    }

    static void namesInOlderEncodingsAreRead() {
        const std::vector<std::pair<std::string, std::string>> names = {
            {"左腕", "\x8D\xB6\x98\x72"},
            {"センター", "\x83\x5A\x83\x93\x83\x5E\x81\x5B"},
            {"tête", "t\xEAte"},
            {"Épaule", "\xC9paule"},
            {"muñeca", "mu\xF1"
                       "eca"},
            {"Größe", "Gr\xF6\xDF"
                      "e"},
            {"braço_ação", "bra\xE7o_a\xE7\xE3o"}};
        for (const auto& [name, bytes] : names) {
            FbxArm arm;
            arm.model(bytes, arm.hand);
            for (const std::string& file : {edited(bvhArm(), "hand", bytes), arm.ascii(), arm.binary()}) {
                const Model model = must(loadBytes(file));
                QVERIFY2(model.skeleton.find(name), name.c_str());
                QCOMPARE(withId(model.warnings, "text-encoding").size(), 1);
            }
        }
        const std::string collada = colladaArm();
        const Model declared =
            must(loadBytes("<?xml version='1.0' encoding='ISO-8859-5'?>" +
                           edited(collada.substr(collada.find("<COLLADA")), "name='hand'", "name='\xE0\xE3\xDA\xD0'")));
        QVERIFY(declared.skeleton.find("рука") && declared.warnings.empty());
    }

    static void faultsInSkinsAndScenesAreNamed() {
        const auto idsOf = [](const GltfBuilder& file, const char* id) {
            return withId(checkModel(must(loadBytes(file.glb()))), id).size();
        };
        for (const char* id : {"skin-mismatch", "joints-outside-scene", "zero-scale", "material-not-shown"})
            QCOMPARE(idsOf(skinnedTriangle(), id), 0);
        QCOMPARE(idsOf(skinnedTriangle().set("nodes/0", R"({"mesh": 0})"), "skin-mismatch"), 1);
        QCOMPARE(
            idsOf(skinnedTriangle().set("meshes/0/primitives/0/attributes", R"({"POSITION": 0})"), "skin-mismatch"), 1);
        QCOMPARE(idsOf(skinnedTriangle().set("scenes/0/nodes", "[0]"), "joints-outside-scene"), 1);
        QCOMPARE(idsOf(skinnedTriangle().set("nodes/2/scale", "[1, 0, 1]"), "zero-scale"), 1);
        QCOMPARE(idsOf(skinnedTriangle().set("materials", R"([{"extensions": {"KHR_materials_dispersion": {}}}])"),
                       "material-not-shown"),
                 1);
    }
};

const Suite faultyFilesSuite = suiteOf<FaultyFilesTest>("faulty_files");

} // namespace
} // namespace rigscope::test

#include "faulty_files_test.moc"
