#include "engine/io/image_codec.h"
#include "engine/io/model_cache.h"
#include "tests/support/fbx_builder.h"
#include "tests/support/format_fixtures.h"
#include "tests/support/gltf_builder.h"

#include <QElapsedTimer>

#include <sys/stat.h>

namespace rigscope::test {
namespace {

/// Files that refer to one texture.
std::vector<std::string> texturedFiles(const std::string& path) {
    FbxArm arm;
    arm.texture(arm.sleeve, path);
    return {arm.binary(), GltfBuilder()
                              .set("materials", R"([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}])")
                              .set("textures", R"([{"source": 0}])")
                              .set("images", QJsonDocument(QJsonArray{QJsonObject{{"uri", path.c_str()}}}).toJson())
                              .gltf()};
}

class MessyFilesTest : public QObject {
    Q_OBJECT

private slots:
    static void eachMissingMaterialFileIsNamed() {
        const Folder folder;
        folder.write("a.mtl", "newmtl a\n");
        const Model prop =
            must(loadModel(folder.write("prop.obj", "mtllib a.mtl \nmtllib b.mtl\n" + triangleProps()[0].second)));
        QCOMPARE(prop.warnings.size(), 1U);
        CHECK_CONTAINS(prop.warnings[0].message, "b.mtl");
    }

    static void namesAndEncodingsMakeNoDifference() {
        std::vector<std::string> texts = {FbxArm().ascii(), colladaArm(), bvhArm()};
        for (const auto& [extension, bytes] : triangleProps())
            if (bytes.ends_with('\n')) texts.push_back(bytes);
        for (const std::string& clean : texts) {
            const Model expected = must(loadBytes(clean));
            const QString windows = QString::fromStdString(clean).replace("\n", "\r\n");
            const std::string utf16(reinterpret_cast<const char*>(windows.utf16()), 2 * windows.size());
            for (const std::string& bytes :
                 {"\xEF\xBB\xBF" + windows.toStdString(), "\xFF\xFE" + utf16, clean.substr(0, clean.size() - 1)}) {
                const Model model = must(loadBytes(bytes, "Zoë's 100% #1+2/Hé ro.v2.DAE"));
                QCOMPARE(verticesOf(model, model.clips.at(0), 0.5), verticesOf(expected, expected.clips.at(0), 0.5));
                QCOMPARE(model.skeleton.size(), expected.skeleton.size());
                QCOMPARE(model.skeleton.nodes().back().rest, expected.skeleton.nodes().back().rest);
            }
        }
    }

    static void decimalCommasInAFileAreRead() {
        const Model model = must(loadBytes(QString::fromStdString(bvhArm()).replace('.', ',').toStdString()));
        CHECK_NEAR(positionOf(model.skeleton, model.clips.at(0), 1, "hand"), glm::vec3(1, 1, 0));
        CHECK_NEAR(must(loadBytes(edited(colladaArm(), "0.01", "0,01"))).source.metresPerUnit, 0.01);
    }

    static void texturesAreFoundWhereverTheyWereLeft() {
        const std::vector<std::pair<std::string, std::string>> cases = {
            {R"(maps\skin #1+.tga)", "maps/skin #1+.tga"},
            {R"(C:\Users\Zoë\art\skin.tga)", "skin.tga"},
            {"/Users/zoe/art/maps/skin.tga", "maps/skin.tga"},
            {R"(\\server\art\skin.tga)", "Textures/skin.tga"},
            {"MAPS/Skin.TGA", "Maps/skin.tga"},
            {R"(..\..\skin.tga)", "hero.fbm/skin.tga"},
            {"skin.tga", "../textures/SKIN.tga"}};
        for (const auto& [written, actual] : cases)
            for (const std::string& bytes : texturedFiles(written)) {
                const Folder folder;
                const std::filesystem::path file = folder.write("models/hero.fbx", bytes);
                const std::filesystem::path image =
                    folder.write("models/" + actual, redAndBlueTga()).lexically_normal();
                const Model model = must(loadModel(file));
                QVERIFY2(model.images.at(0) && *model.images[0] == redAndBlue(), written.c_str());
                QCOMPARE(model.dependencies, std::vector{image});
                QCOMPARE(std::ranges::count(model.companions, image), 1);
            }
    }

    static void aTextureThatIsNoRegularFileIsNotOpened() {
        const Folder folder;
        QCOMPARE(mkfifo((folder / "pipe.png").c_str(), 0600), 0);
        for (const std::string& bytes : texturedFiles("pipe.png"))
            CHECK_CONTAINS(
                withId(must(loadModel(folder.write("hero", bytes))).warnings, "missing-texture").at(0).message,
                "not a regular file");
        const Model prop = must(loadModel(folder.write("prop.obj", "mtllib pipe.png\n" + triangleProps()[0].second)));
        QCOMPARE(withId(prop.warnings, "missing-texture").size(), 1);
    }

    static void bmpAndTgaLoadUnlessTheyAreCut() {
        const std::string bmp = "BM" + rawBytes<int>({62, 0, 54, 40, 2, 1, 0x180001, 0, 8, 0, 0, 0, 0}) +
                                rawBytes<std::uint8_t>({0, 0, 255, 255, 0, 0, 0, 0});
        for (const std::string& bytes : {bmp, redAndBlueTga()}) {
            QVERIFY(must(decodeImage(bytes)) == redAndBlue());
            CHECK_CONTAINS(failure(decodeImage(bytes.substr(0, bytes.size() - 4))), "cut short");
        }
        CHECK_CONTAINS(failure(decodeImage(redAndBlueTga().replace(12, 2, "\xFF\xFF"))), "limit of 16384");
    }

    static void theCacheNoticesCompanionsThatAppearOrChange() {
        const Folder folder;
        const std::filesystem::path file =
            folder.write("prop.obj", "mtllib my prop.mtl\nusemtl a\n" + triangleProps()[0].second);
        ModelCache cache;
        const ModelPtr bare = must(cache.load(file));
        QCOMPARE(must(cache.load(file)), bare);
        folder.write("my prop.mtl", "\xEF\xBB\xBFnewmtl a\r\nmap_Kd skin.tga");
        const ModelPtr untextured = must(cache.load(file));
        CHECK_CONTAINS(untextured->warnings.at(0).message, "skin.tga");
        folder.write("textures/skin.tga", redAndBlueTga());
        const ModelPtr textured = must(cache.load(file));
        QVERIFY(textured->warnings.empty() && textured->images.at(0));
        folder.write("textures/skin.tga", "half");
        QCOMPARE(must(cache.load(file))->warnings.at(0).id, "unreadable-texture");
    }

    static void aFileThatIsCutAnywhereIsRefused() {
        for (const std::string& bytes :
             {FbxArm().binary(), FbxArm().ascii(), colladaArm(), bvhArm().substr(0, bvhArm().find("MOTION")), iqmArm(),
              triangleProps()[1].second, triangleProps()[2].second})
            for (std::size_t tenth = 1; tenth < 10; ++tenth)
                QVERIFY2(!loadBytes(bytes.substr(0, bytes.size() * tenth / 10), "cut.stl"), bytes.substr(0, 9).c_str());
    }

    static void eachRefusalIsQuickAndSaysWhy() {
        FbxArm cycle;
        cycle.link(cycle.shoulder, cycle.hand);
        std::string nested = "; FBX\n";
        for (int i = 0; i < 1000; ++i) nested += "A: {\n";
        const std::string huge = rawBytes<std::uint32_t>({4'000'000'000});
        std::string binary = FbxArm().binary();
        const std::size_t vertexCount = binary.find("Vertices") + 9;
        const std::vector<std::pair<std::string, std::string>> cases = {
            {" \r\n", "the file is empty"},
            {"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"},
            {"BLENDER-v304", "Blender file. Export it"},
            {"\x28\xB5\x2F\xFD", "compressed Blender file"},
            {"hello", "not an FBX file"},
            {FbxArm().binary(6100), "FBX 6100, from 2010 or before"},
            {edited(FbxArm().ascii(), "7400", "6100"), "FBX 6100, from 2010 or before"},
            {cycle.binary(), "cycle"},
            {nested, "nested deeper than the limit of 200"},

            {edited(FbxArm().ascii(), "*9", "*4000000000"), "over the limit of 200000000"},
            {std::string(binary).replace(vertexCount, 4, huge), "over the limit of 200000000"},
            {binary.replace(vertexCount, 4, rawBytes<int>({100'000'000})), "more than it can hold"},
            {iqmArm().replace(48, 4, huge), "4000000000 vertices, over the limit of 50000000"},
            {iqmArm().replace(68, 4, huge), "joints, over the limit of 65536"},
            {iqmArm().replace(16, 1, "\1"), "IQM version 1"},

            {edited(colladaArm(), "count='9'", "count='4000000000'"), "over the limit of 200000000"},
            {edited(colladaArm(), "count='9'", "count='100000000'"), "more than it holds"},
            {edited(triangleProps()[3].second, "vertex 3", "vertex 4000000000"), "vertices, over the limit"},
            {edited(triangleProps()[3].second, "3 0 1 2\n", ""), "cut short"}};
        for (const auto& [bytes, cause] : cases) {
            QElapsedTimer timer;
            timer.start();
            const std::string message = failure(loadBytes(bytes, "bad.fbx"));
            CHECK_CONTAINS(message, cause);
            CHECK_CONTAINS(message, "/bad.fbx: ");
            QVERIFY(timer.elapsed() < 5000);
        }
    }
};

const Suite messyFilesSuite = suiteOf<MessyFilesTest>("messy_files");

} // namespace
} // namespace rigscope::test

#include "messy_files_test.moc"
