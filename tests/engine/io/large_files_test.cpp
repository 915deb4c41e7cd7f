#include "engine/edit/recipe.h"
#include "engine/io/encode_glb.h"
#include "engine/io/image_codec.h"
#include "engine/io/rewrite_glb.h"
#include "engine/model/morphs.h"
#include "tests/support/format_fixtures.h"
#include "tests/support/gltf_builder.h"

namespace rigscope::test {
namespace {

/// A strip of 300 vertices. Target 0 moves every tenth, and target 1 all.
Model morphingStrip() {
    Model model = RigPlan{{{.name = "Strip", .morphs = {{"few", 0.5F}, {"all", 0.25F}}}}}.build();
    Primitive strip{.morphTargets = {{}, {}}};
    for (std::uint32_t vertex = 0; vertex < 300; ++vertex) {
        strip.positions.emplace_back(vertex, vertex % 2, 0);
        if (vertex >= 2) strip.indices.insert(strip.indices.end(), {vertex - 2, vertex - 1, vertex});
        strip.morphTargets[0].positions.emplace_back(0, 0, vertex % 10 == 3 ? vertex : 0);
        strip.morphTargets[1].positions.emplace_back(4, 0, 0);
    }
    model.meshes = {{"Strip", {strip}}};
    model.instances = {{0, 0}};
    return model;
}

/// Materials for that many images, which `imageOf` gives as JSON.
GltfBuilder withImages(GltfBuilder file, int count, const std::function<QString(int)>& imageOf) {
    for (int i = 0; i < count; ++i)
        file.set(QString("images/%1").arg(i), imageOf(i).toUtf8())
            .set(QString("textures/%1").arg(i), QString(R"({"source": %1})").arg(i).toUtf8())
            .set(QString("materials/%1").arg(i), QString(R"({"emissiveTexture": {"index": %1}})").arg(i).toUtf8());
    return file;
}

class LargeFilesTest : public QObject {
    Q_OBJECT

private slots:
    static void sparseTargetsStaySparseThroughEditsAndExport() {
        const LoadOptions sparse{.sparseMorphs = true};
        const Model read = must(decodeGlb(must(encodeGlb(morphingStrip())), "strip.glb", sparse));
        const std::string written = must(rewriteGlb(must(applyEdit(Rescale{2}, read)), {})).bytes;
        const Model scaled = must(decodeGlb(written, "scaled.glb", sparse));
        for (const Model* model : {&read, &scaled}) {
            const std::vector<MorphTarget>& targets = model->meshes[0].primitives[0].morphTargets;
            QVERIFY(targets[0].positions.size() == 30 && targets[0].vertices[1] == 13 && targets[1].vertices.empty());
            CHECK_NEAR(verticesOf(*model)[13], glm::vec3(14, 1, 6.5) * (model == &read ? 1.F : 2.F));
        }
        QVERIFY(written.find("\"sparse\"") != std::string::npos);
        // A program that does not ask for them gets an offset for every vertex.
        QCOMPARE(must(decodeGlb(written, "scaled.glb")).meshes[0].primitives[0].morphTargets[0].positions.at(13),
                 glm::vec3(0, 0, 26));
        const std::vector<glm::vec3> parts = verticesOf(must(applyEdit(SplitPrimitives{50}, read)));
        for (const glm::vec3& vertex : verticesOf(morphingStrip())) QVERIFY(std::ranges::count(parts, vertex) > 0);
    }

    static void sparseAndDenseTargetsJoin() {
        MorphTarget whole{{glm::vec3(1)}, {}, {1}};
        appendMorph(whole, 3, {{}, {glm::vec3(2), glm::vec3(3)}}, 2);
        makeDense(whole, 5);
        const glm::vec3 none(0);
        QVERIFY(whole ==
                (MorphTarget{{none, glm::vec3(1), none, none, none}, {none, none, none, glm::vec3(2), glm::vec3(3)}}));
    }

    static void whatIsSharedIsDecodedAndWrittenOnce() {
        RigPlan plan = armPlan();
        Channel shared = plan.clips[0].second[0];
        shared.node = plan["hand"];
        plan.clips[0].second.push_back(shared);
        const Model model = must(loadBytes(must(encodeGlb(plan.build()))));
        QCOMPARE(model.clips[0].channels()[0].curve, model.clips[0].channels()[1].curve);

        GltfBuilder file;
        const std::array views = {file.view(redAndBlueTga()), file.view(redAndBlueTga())};
        const Model textured = must(loadBytes(
            withImages(file, 4, [&](int i) { return QString(R"({"bufferView": %1})").arg(views.at(i % 2)); }).glb()));
        QVERIFY(*textured.images[0] == redAndBlue() && std::ranges::count(textured.images, textured.images[0]) == 4);
    }

    static void whatWouldNotFitIsRefusedFromItsHeaders() {
        // Nothing here could be decoded, so only the headers can have been read.
        GltfBuilder file;
        const std::string header =
            encodePng(redAndBlue()).substr(0, 41).replace(16, 8, std::string("\0\0\x40\0\0\0\x40\0", 8));
        for (char different = 0; different < 5; ++different) file.view(header + different);
        CHECK_CONTAINS(
            failure(loadBytes(
                withImages(file, 5, [](int i) { return QString(R"({"bufferView": %1})").arg(i + 1); }).glb())),
            "images would take 5.0 GiB");
        file.set("accessors/0/count", "45000000");
        for (int i = 1; i < 8; ++i)
            file.set(QString("meshes/0/primitives/%1").arg(i), R"({"attributes": {"POSITION": 0}})");
        CHECK_CONTAINS(failure(loadBytes(file.glb())), "would take 4.0 GiB");
    }

    static void anAbsurdNumberOfTrianglesGetsAWarning() {
        Model model = RigPlan{std::vector<Node>(510)}.build();
        model.meshes = {{"Dense", {{.indices = std::vector<std::uint32_t>(300'000), .positions = {glm::vec3(0)}}}}};
        for (int node = 0; node < 510; ++node) model.instances.push_back({node, 0});
        CHECK_CONTAINS(withId(must(loadBytes(must(encodeGlb(model)))).warnings, "heavy-model").at(0).message,
                       "51 million");
    }
};

const Suite largeFilesSuite = suiteOf<LargeFilesTest>("large_files");

} // namespace
} // namespace rigscope::test

#include "large_files_test.moc"
