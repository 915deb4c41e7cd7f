#include "engine/io/load.h"
#include "engine/scene/export.h"
#include "tests/support/fixtures.h"
#include "tests/support/gltf_builder.h"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

namespace rigscope::test {
namespace {

GltfBuilder dracoTriangle(int attributeId) {
    draco::TriangleSoupMeshBuilder soup;
    soup.Start(1);
    const std::array<float, 9> corners = {0, 0, 0, 4, 0, 0, 0, 2, 0};
    soup.SetAttributeValuesForFace(soup.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32),
                                   draco::FaceIndex(0), corners.data(), &corners[3], &corners[6]);
    const std::array<float, 4> rounded = {0.5F, 0.499F, 0, 0};
    const std::array<std::uint8_t, 4> joints{};
    soup.SetPerFaceAttributeValueForFace(soup.AddAttribute(draco::GeometryAttribute::GENERIC, 4, draco::DT_FLOAT32),
                                         draco::FaceIndex(0), rounded.data());
    soup.SetPerFaceAttributeValueForFace(soup.AddAttribute(draco::GeometryAttribute::GENERIC, 4, draco::DT_UINT8),
                                         draco::FaceIndex(0), joints.data());
    draco::EncoderBuffer packed;
    if (!draco::Encoder().EncodeMeshToBuffer(*soup.Finalize(), &packed).ok()) qFatal("Draco cannot encode");
    GltfBuilder file;
    file.view({packed.data(), packed.size()});
    file.accessor(-1, 5126, "VEC3", 3);
    file.set("extensionsRequired", R"(["KHR_draco_mesh_compression"])")
        .set("meshes/0/primitives/0/attributes", R"({"POSITION": 1, "WEIGHTS_0": 2, "JOINTS_0": 3})");
    file.accessor(-1, 5126, "VEC4", 3);
    file.accessor(-1, 5121, "VEC4", 3);
    file.set("meshes/0/primitives/0/extensions/KHR_draco_mesh_compression",
             QString(R"({"bufferView": 1, "attributes": {"POSITION": %1, "WEIGHTS_0": 1, "JOINTS_0": 2}})")
                 .arg(attributeId)
                 .toUtf8());
    return file;
}

GltfBuilder meshoptTriangle(int stride) {
    const std::array<float, 9> corners = {0, 0, 0, 4, 0, 0, 0, 2, 0};
    std::vector<unsigned char> packed(meshopt_encodeVertexBufferBound(3, 12));
    packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), corners.data(), 3, 12));
    GltfBuilder file;
    file.view(rawBytes(packed));
    file.set("buffers/1", R"({"byteLength": 36, "extensions": {"EXT_meshopt_compression": {"fallback": true}}})");
    file.set("bufferViews/0", QString(R"({"buffer": 1, "byteLength": 36, "extensions": {"EXT_meshopt_compression":
        {"buffer": 0, "byteOffset": 36, "byteLength": %1, "byteStride": %2, "count": 3, "mode": "ATTRIBUTES"}}})")
                                  .arg(packed.size())
                                  .arg(stride)
                                  .toUtf8());
    return file;
}

class CompressionTest : public QObject {
    Q_OBJECT

private slots:
    static void bothCodecsDecodeAndExportUnpacked() {
        for (const GltfBuilder& file :
             {dracoTriangle(0), meshoptTriangle(12), meshoptTriangle(12).set("buffers/1", R"({"byteLength": 36})")}) {
            const Folder folder;
            const Model packed = must(loadModel(folder.write("packed.glb", file.glb())));
            CHECK_NEAR(poseBounds(packed, restPose(packed.skeleton)).size(), glm::vec3(4, 2, 0));
            QCOMPARE(
                withId(must(exportGlb(sceneOf(packed), {}, folder / "out.glb")).warnings, "export-uncompressed").size(),
                1);
            QVERIFY(verticesOf(must(loadModel(folder / "out.glb"))) == verticesOf(packed));
        }
    }

    static void dracosRoundingOfWeightsIsUndone() {
        const Folder folder;
        const Model model = must(loadModel(folder.write("a.glb", dracoTriangle(0).glb())));
        CHECK_NEAR(model.meshes[0].primitives[0].influencesOf(2)[0].weight, 0.5 / 0.999);
    }

    static void wrongClaimsAreRefused() {
        const Folder folder;
        CHECK_CONTAINS(failure(loadModel(folder.write("a.glb", dracoTriangle(7).glb()))), "Draco attribute id 7");
        CHECK_CONTAINS(failure(loadModel(folder.write("b.glb", meshoptTriangle(10).glb()))), "meshopt data is damaged");
    }
};

const Suite compressionSuite = suiteOf<CompressionTest>("compression");

} // namespace
} // namespace rigscope::test

#include "compression_test.moc"
