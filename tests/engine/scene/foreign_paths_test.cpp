#include "engine/core/files.h"
#include "engine/io/image_codec.h"
#include "engine/scene/export.h"
#include "engine/workspace/workspace_file.h"
#include "tests/support/fixtures.h"

namespace rigscope::test {
namespace {

namespace fs = std::filesystem;

/// A triangle whose buffer and texture are files beside it. "走" is E8 B5 B0 in UTF-8.
fs::path writeProp(const Folder& folder, const std::string& imageUri) {
    const std::array<float, 9> corners = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    folder.write(u8"小道具/走 1+1.bin", {reinterpret_cast<const char*>(corners.data()), sizeof corners});
    return folder.write(u8"小道具/épée.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "%E8%B5%B0%201+1.bin", "byteLength": 36}],
        "materials": [{"emissiveTexture": {"index": 0}}], "textures": [{"source": 0}], "images": [{"uri": ")" +
                                                  imageUri + R"("}]})");
}

std::string onePixel() {
    return encodePng({1, 1, {10, 20, 30, 255}});
}

/// These run on Windows too, under Wine.
class ForeignPathsTest : public QObject {
    Q_OBJECT

private slots:
    static void aModelFindsItsFiles() {
        const Folder folder;
        const fs::path texture = folder.write(u8"小道具/textures/сталь.png", onePixel());
        for (const std::string& uri : {std::string("textures/сталь.png"), std::string(R"(textures\\сталь.png)"),
                                       std::string("Q:/Артём/сталь.png"), texture.generic_string()}) {
            const Model prop = must(loadModel(writeProp(folder, uri)));
            QVERIFY2(prop.warnings.empty(), uri.c_str());
            QCOMPARE(prop.fileName(), "épée.gltf");
            QVERIFY(verticesOf(prop) == std::vector<glm::vec3>({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}));
        }
        CHECK_CONTAINS(failure(loadModel(folder / u8"無い.glb")), "無い.glb: the file does not exist");
    }

    static void aWorkspaceMovesWithItsFolderAndExports() {
        const Folder folder;
        folder.write(u8"小道具/сталь.png", onePixel());
        Workspace workspace{.character = save(folder, armPlan().build(u8"Zoë 🦴.glb"))};
        workspace.attachments = {{"hand", writeProp(folder, "сталь.png")}};
        must(writeWorkspace(workspace, folder / u8"作業.rigscope"));
        CHECK_CONTAINS(must(readFile(folder / u8"作業.rigscope")), R"("小道具/épée.gltf")");

        const Folder other;
        const fs::path moved = other / u8"Ελλάδα";
        copy(folder.path(), moved, fs::copy_options::recursive);
        ModelCache cache;
        const Scene scene = must(loadScene(must(readWorkspace(moved / u8"作業.rigscope")), cache));
        QVERIFY(isSameFile(scene.workspace.attachments.at(0).file, moved / u8"小道具/épée.gltf"));
        must(exportGlb(scene, {.setup = {.withProps = true}}, moved / u8"出力.glb"));
        CHECK_NEAR(std::ranges::max(verticesOf(must(loadModel(moved / u8"出力.glb"))), {},
                                    [](glm::vec3 point) { return point.y; }),
                   glm::vec3(2, 1, 0));
    }

    static void aTextureFromOutsideTheFolderIsPointedOut() {
        const Folder folder;
        folder.write(u8"秘密.png", onePixel());
        const Scene scene = sceneOf(must(loadModel(writeProp(folder, "../秘密.png"))));
        const Findings warnings =
            withId(must(exportGlb(scene, {}, folder / u8"出力.glb")).warnings, "export-outside-file");
        QCOMPARE(warnings.size(), 1);
        CHECK_CONTAINS(warnings[0].message, "秘密.png");
    }
};

const Suite foreignPathsSuite = suiteOf<ForeignPathsTest>("foreign_paths");

} // namespace
} // namespace rigscope::test

#include "foreign_paths_test.moc"
