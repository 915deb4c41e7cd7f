#include "engine/io/image_codec.h"
#include "engine/io/load.h"
#include "tests/support/fixtures.h"
#include "tests/support/gltf_builder.h"

#include <webp/encode.h>

namespace rigscope::test {
namespace {

Model loadText(const std::string& bytes) {
    const Folder folder;
    return must(loadModel(folder.write("model.gltf", bytes)));
}

GltfBuilder texturedWith(const QByteArray& image) {
    GltfBuilder file;
    file.set("images/0", image)
        .set("textures", R"([{"source": 0}])")
        .set("materials", R"([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}])");
    return file;
}

class GltfTest : public QObject {
    Q_OBJECT

private slots:
    static void theContentDecidesTheFormat() {
        const Folder folder;
        GltfBuilder file;
        file.set("nodes/0/translation", "[0, 0, 2]");
        folder.write("a b+c#é.bin", file.buffer());
        for (const auto& [name, bytes] : {std::pair("a.glb", file.glb()),
                                          {"b.VRM", file.glb()},
                                          {"c.gltf", file.glb()},
                                          {"d.glb", file.gltf()},
                                          {"bom.gltf", "\xEF\xBB\xBF" + file.gltf()},
                                          {"uri.gltf", file.gltf("a%20b+c%23%C3%A9.bin")}})
            QVERIFY2(verticesOf(must(loadModel(folder.write(name, bytes)))) ==
                         std::vector<glm::vec3>({{0, 0, 2}, {1, 0, 2}, {0, 1, 2}}),
                     name);
    }

    static void nodesComeParentsFirstAndJointsKeepTheirOrder() {
        GltfBuilder file;
        file.set("nodes/1", R"({"name": "child"})")
            .set("nodes/2", R"({"name": "parent", "children": [1], "matrix": [0,2,0,0, -2,0,0,0, 0,0,2,0, 5,0,0,1]})");
        file.set("nodes/1/translation", "[1, 0, 0]").set("skins", R"([{"joints": [1, 2]}])");
        const Model model = loadText(file.gltf());
        QCOMPARE(model.skeleton.node(model.skeleton.skins()[0].joints[0]).name, "child");
        QVERIFY(model.skeleton.find("parent") < model.skeleton.find("child"));
        CHECK_NEAR(positionOf(model.skeleton, nullptr, 0, "child"), glm::vec3(5, 2, 0));
        CHECK_NEAR(model.skeleton.skins()[0].inverseBinds[1], glm::mat4(1));
    }

    static void quantizedStridedAndSparseAccessors() {
        GltfBuilder file;
        const int strided =
            file.view(rawBytes<std::int16_t>({32767, 0, 0, 9, 0, -32768, 0, 9, 0, 0, 0, 9}), R"("byteStride": 8)");
        file.view(rawBytes<std::uint8_t>({2}));
        file.view(rawBytes<std::int16_t>({0, 0, 32767}));
        file.accessor(
            strided, 5122, "VEC3", 3,
            R"("normalized": true, "sparse": {"count": 1, "indices": {"bufferView": 2, "componentType": 5121}, "values": {"bufferView": 3}})");
        file.set("meshes/0/primitives/0/attributes/POSITION", "1");
        QVERIFY(verticesOf(loadText(file.glb())) == std::vector<glm::vec3>({{1, 0, 0}, {0, -1, 0}, {0, 0, 1}}));
    }

    static void aSecondSetOfInfluencesCounts() {
        GltfBuilder file;
        file.accessor(file.view(rawBytes(std::vector<std::uint8_t>(12, 0))), 5121, "VEC4", 3);
        file.accessor(file.view(rawBytes(std::vector<std::uint8_t>(12, 1))), 5121, "VEC4", 3);
        file.floats(std::vector(12, 0.125F), "VEC4");
        file.set("meshes/0/primitives/0/attributes",
                 R"({"POSITION": 0, "JOINTS_0": 1, "JOINTS_1": 2, "WEIGHTS_0": 3, "WEIGHTS_1": 3})");
        file.set("nodes", R"([{"mesh": 0, "skin": 0, "translation": [9, 9, 9]}, {}, {"translation": [0, 0, 4]}])")
            .set("skins", R"([{"joints": [1, 2]}])");
        CHECK_NEAR(verticesOf(loadText(file.glb()))[1], glm::vec3(1, 0, 2));
    }

    static void morphsAndRigidNodesAnimate() {
        GltfBuilder file;
        file.floats({0, 2}, "SCALAR");
        file.floats({0, 1}, "SCALAR");
        file.floats({0, 0, 0, 0, 0, 8}, "VEC3");
        file.set("meshes/0/primitives/0/targets", R"([{"POSITION": 0}])")
            .set("meshes/0/extras/targetNames", R"(["grow"])");
        file.set("animations",
                 R"([{"name": "Go", "samplers": [{"input": 1, "output": 2}, {"input": 1, "output": 3}], "channels": [
        {"sampler": 0, "target": {"node": 0, "path": "weights"}}, {"sampler": 1, "target": {"node": 0, "path": "translation"}}]}])");
        const Model model = loadText(file.glb());
        QCOMPARE(model.skeleton.node(0).morphs.at(0).name, "grow");
        QCOMPARE(model.clips[0].duration(), 2);
        CHECK_NEAR(verticesOf(model, model.clips.at(0), 0.5)[1], glm::vec3(1.25F, 0, 2));
    }

    static void onlyTheDefaultSceneIsDrawn() {
        GltfBuilder file;
        file.set("nodes/1", R"({"name": "Other", "mesh": 0})").set("scenes/1", R"({"nodes": [1]})").set("scene", "1");
        const Model model = loadText(file.gltf());
        QCOMPARE(model.instances.size(), 1);
        QCOMPARE(model.nameOf(model.instances[0]), "Other");
    }

    static void stripsAndFansBecomeTriangles() {
        GltfBuilder file;
        file.floats(std::vector(12, 0.F), "VEC3");
        file.set("meshes/0/primitives",
                 R"([{"attributes": {"POSITION": 1}, "mode": 5}, {"attributes": {"POSITION": 1}, "mode": 6}])");
        const Model model = loadText(file.gltf());
        QCOMPARE(model.meshes[0].primitives[0].indices, std::vector<std::uint32_t>({0, 1, 2, 1, 3, 2}));
        QCOMPARE(model.meshes[0].primitives[1].indices, std::vector<std::uint32_t>({1, 2, 0, 2, 3, 0}));
    }

    static void pngJpegAndWebpDecode() {
        QImage red(8, 8, QImage::Format_RGBA8888);
        red.fill(QColor(200, 20, 20));
        std::uint8_t* webp = nullptr;
        const std::size_t webpSize = WebPEncodeLosslessRGBA(red.constBits(), 8, 8, 32, &webp);
        const Folder folder;
        folder.write("red.webp", {reinterpret_cast<const char*>(webp), webpSize});
        WebPFree(webp);
        QVERIFY(red.save((folder / "red.png").c_str()) && red.save((folder / "red.jpg").c_str()));
        for (const char* name : {"red.png", "red.jpg", "red.webp"}) {
            const Model model = must(loadModel(
                folder.write("model.gltf", texturedWith(QJsonDocument(QJsonObject{{"uri", name}}).toJson()).gltf())));
            QVERIFY2(model.images.at(0) && model.images[0]->width == 8 && std::abs(model.images[0]->rgba[0] - 200) < 4,
                     name);
        }
    }

    static void aBadTextureIsOnlyAWarning() {
        const Model missing = loadText(texturedWith(R"({"uri": "gone.png"})").gltf());
        CHECK_CONTAINS(withId(missing.warnings, "missing-texture").at(0).message, "/gone.png");
        QCOMPARE(verticesOf(missing).size(), 3);
        QCOMPARE(withId(loadText(texturedWith(R"({"bufferView": 0})").gltf()).warnings, "unreadable-texture").size(),
                 1);
        const Model remote = loadText(
            texturedWith(QJsonDocument(QJsonObject{{"uri", "https://example.invalid/a.png"}}).toJson()).gltf());
        CHECK_CONTAINS(remote.warnings.at(0).message, "nothing is fetched");
    }

    static void textureTransformsFollowTheSpecification() {
        GltfBuilder file = texturedWith(R"({"uri": "gone.png"})");
        file.set("materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform",
                 R"({"offset": [0, 1], "rotation": 1.5707963, "scale": [0.5, 0.5]})");
        // The specification's own example: this shows the image's lower left quarter, turned.
        const glm::mat3 transform = loadText(file.gltf()).materials[0].texture(TextureRole::baseColor).uvTransform;
        CHECK_NEAR(transform * glm::vec3(1, 1, 1), glm::vec3(0.5F, 0.5F, 1));
    }

    static void whatCannotBeShownIsSaid() {
        GltfBuilder file;
        file.set("nodes/0/matrix", "[1,0,0,0, 1,1,0,0, 0,0,1,0, 0,0,0,1]")
            .set("extensionsUsed", R"(["EXT_mesh_gpu_instancing"])");
        file.floats({0}, "SCALAR");
        file.set(
            "animations",
            R"([{"samplers": [{"input": 1, "output": 1}], "channels": [{"sampler": 0, "target": {"path": "pointer"}}]}])");
        const Findings warnings = loadText(file.gltf()).warnings;
        for (const char* id : {"sheared-node", "unsupported-extension", "unsupported-channel"})
            QVERIFY2(withId(warnings, id).size() == 1, id);
        QVERIFY(loadText(GltfBuilder().gltf()).warnings.empty());
    }
};

const Suite gltfSuite = suiteOf<GltfTest>("gltf");

} // namespace
} // namespace rigscope::test

#include "gltf_test.moc"
