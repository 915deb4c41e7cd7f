#include "engine/io/encode_glb.h"
#include "engine/io/hdr_image.h"
#include "engine/io/image_codec.h"
#include "engine/io/load_images.h"
#include "tests/support/fbx_builder.h"
#include "tests/support/format_fixtures.h"
#include "tests/support/gltf_builder.h"
#include "tests/support/light_box.h"

namespace rigscope::test {
namespace {

GltfBuilder withMaterials(const QByteArray& materials) {
    GltfBuilder file;
    const int png = file.view(encodePng(*imageOf({1, 2, 3, 4})));
    return file.set("images", R"([{"mimeType": "image/png", "bufferView": )" + QByteArray::number(png) + "}]")
        .set("samplers", R"([{"minFilter": 9984}])")
        .set("textures", R"([{"source": 0, "sampler": 0}])")
        .set("materials", materials);
}

/// One row of floats without compression, as the OpenEXR specification lays it out.
std::string openExrFile(const std::vector<glm::vec3>& row) {
    const auto attribute = [](const std::string& name, const std::string& type, const std::string& value) {
        return name + '\0' + type + '\0' + rawBytes<int>({static_cast<int>(value.size())}) + value;
    };
    std::string channels;
    std::string pixels;
    for (const int channel : {2, 1, 0}) {
        channels += std::string{"RGB"[channel], '\0'} + rawBytes<int>({2, 0, 1, 1});
        for (const glm::vec3& pixel : row) pixels += rawBytes<float>({pixel[channel]});
    }
    const std::string window = rawBytes<int>({3, 5, 2 + static_cast<int>(row.size()), 5});
    const std::string zero(1, '\0');
    const std::string header = rawBytes<int>({20'000'630, 2}) + attribute("channels", "chlist", channels + zero) +
                               attribute("compression", "compression", zero) +
                               attribute("dataWindow", "box2i", window) + attribute("displayWindow", "box2i", window) +
                               attribute("lineOrder", "lineOrder", zero) + zero;
    return header + rawBytes<std::uint64_t>({header.size() + 8}) + rawBytes<int>({5, static_cast<int>(pixels.size())}) +
           pixels;
}

class MaterialImportTest : public QObject {
    Q_OBJECT

private slots:
    static void extensionsAreReadAndWritten() {
        const Model read = must(loadBytes(withMaterials(R"([{"extensions": {
            "KHR_materials_ior": {"ior": 1.25},
            "KHR_materials_specular": {"specularFactor": 0.5, "specularColorFactor": [2, 1, 0]},
            "KHR_materials_clearcoat": {"clearcoatFactor": 7, "clearcoatRoughnessFactor": "smooth",
                                        "clearcoatNormalTexture": {"index": 0, "scale": 2, "texCoord": 1}},
            "KHR_materials_sheen": {"sheenColorFactor": [1, 0, 0], "sheenRoughnessFactor": 0.25},
            "KHR_materials_transmission": {"transmissionFactor": 0.75},
            "KHR_materials_volume": {"thicknessFactor": 3, "attenuationDistance": 4, "attenuationColor": [0, 1, 0]},
            "KHR_materials_anisotropy": {"anisotropyStrength": 0.125, "anisotropyRotation": -1},
            "KHR_materials_iridescence": {"iridescenceFactor": 1, "iridescenceIor": 2,
                                          "iridescenceThicknessMinimum": 50, "iridescenceThicknessMaximum": 60}}}])")
                                              .glb()));
        QVERIFY(read.warnings.empty());
        for (const Model& model : {read, must(loadBytes(must(encodeGlb(read))))}) {
            const Material& material = model.materials.at(0);
            QVERIFY((material.layers == Layers{1.25F,
                                               0.5F,
                                               {2, 1, 0},
                                               1,
                                               0,
                                               2,
                                               {1, 0, 0},
                                               0.25F,
                                               0.75F,
                                               3,
                                               4,
                                               {0, 1, 0},
                                               0.125F,
                                               -1,
                                               1,
                                               2,
                                               50,
                                               60}));
            const Texture& map = material.texture(TextureRole::clearcoatNormal);
            QVERIFY(model.images.at(map.image) && map.uvSet == 1 && map.minFilter == 9984);
        }
    }

    static void whatIsStillNotDrawnIsNamed() {
        for (const auto& [material, name] :
             {std::pair(R"([{"extensions": {"KHR_materials_volume_scatter": {}}}])", "KHR_materials_volume_scatter"),
              {R"([{"name": "Fur", "emissiveTexture": {"index": 0, "texCoord": 4}}])", "Emissive map of Fur"},
              {R"([{"extensions": {"VRMC_materials_mtoon": {"uvAnimationScrollXSpeedFactor": 1}}}])", "UV animation"}})
            CHECK_CONTAINS(
                withId(must(loadBytes(withMaterials(material).glb())).warnings, "material-not-shown").at(0).message,
                name);
    }

    static void imagesAreLoadedThroughTheCallOfTheFirstRelease() {
        const Image red{1, 1, {255, 0, 0, 255}};
        const std::array sources = {ImageSource{"red", {}, [&] { return Result<std::string>(encodePng(red)); }}};
        Model model;
        model.materials.emplace_back().texture(TextureRole::baseColor).image = 0;
        loadImages(model, sources, TextureLoad::all, {});
        QCOMPARE(model.images.at(0)->rgba, red.rgba);
    }

    static void variantsMapToMaterials() {
        GltfBuilder file = withMaterials(R"([{"name": "Red"}, {"name": "Blue"}])");
        file.set("extensions", R"({"KHR_materials_variants": {"variants": [{"name": "Day"}, {"name": "Day"}]}})");
        file.set("meshes/0/primitives/0/material", "0");
        file.set("meshes/0/primitives/0/extensions",
                 R"({"KHR_materials_variants": {"mappings": [{"material": 1, "variants": [1, 8]}]}})");
        const Model model = must(loadBytes(file.glb()));
        const Primitive& triangle = model.meshes[0].primitives[0];
        QCOMPARE(model.materialOf(triangle, model.findVariant("Day")).name, "Red");
        QCOMPARE(model.materialOf(triangle, model.findVariant("Day#1")).name, "Blue");
    }

    static void anFbxsLooseMapsAreReadAndPackedForGltf() {
        FbxArm arm;
        arm.creator = "Blender (stable FBX IO)";
        const FbxBuilder::Id material = arm.add("Material", "Cloth", "", arm.sleeve, {{"ShadingModel", {"phong"}}});
        for (std::uint8_t grey = 0; const std::string property :
                                    {"ShininessExponent", "ReflectionFactor", "TransparencyFactor", "SpecularColor"}) {
            grey += 50;
            const FbxRecord file{"RelativeFilename", {property + ".png"}};
            const FbxBuilder::Id map = arm.add("Texture", property, "", -1, {file});
            arm.link(map, material, property);
            arm.add("Video", property, "Clip", map,
                    {file, {"Content", {FbxBlob{encodePng(*imageOf({grey, grey, grey, 255}))}}}});
        }
        const Model read = must(loadBytes(arm.binary()));
        CHECK_CONTAINS(withId(read.warnings, "material-not-shown").at(0).message, "specular maps");
        const Model written = must(loadBytes(must(encodeGlb(read))));
        const Material& cloth = written.materialOf(written.meshes[0].primitives[0]);
        QVERIFY(cloth.metallic == 1 && cloth.roughness == 1 && cloth.alphaMode == AlphaMode::blend);
        QVERIFY(*written.images.at(cloth.texture(TextureRole::metallicRoughness).image) ==
                *imageOf({255, 50, 100, 255}));
        QVERIFY(*written.images.at(cloth.texture(TextureRole::baseColor).image) == *imageOf({255, 255, 255, 150}));
    }

    static void anFbxAsksForDualQuaternionsVertexByVertex() {
        FbxArm arm(false);
        const FbxBuilder::Id geometry =
            arm.mesh(arm.model("Cuff", 0, {}, "Mesh"), {200, 0, 0, 200, 0, 100, 200, 0, 200}, {0, 1, ~2});
        const FbxBuilder::Id skin = arm.add(
            "Deformer", "", "Skin", geometry,
            {{"SkinningType", {"Blend"}}, {"Indexes", {std::vector{1, 2}}}, {"BlendWeights", {std::vector{0.5, 1.0}}}});
        arm.cluster(skin, arm.shoulder, {}, {0, 1, 2}, {0.5, 0.5, 0.5});
        arm.cluster(skin, arm.elbow, {100, 0, 0}, {0, 1, 2}, {0.5, 0.5, 0.5});
        const Model model = must(loadBytes(arm.ascii()));
        QCOMPARE(toString(withId(model.warnings, "fbx-dual-quaternion").at(0).severity), "info");
        // Halfway round the elbow's quarter turn: on the chord, on the arc, and between them.
        for (const glm::vec3& vertex : verticesOf(model, &model.clips[0], 1)) {
            const float reach = glm::mix(0.5F, std::sqrt(0.5F), vertex.z / 2);
            CHECK_NEAR(vertex, glm::vec3(1 + reach, reach, vertex.z));
        }
    }

    static void panoramasAreReadAsLight() {
        const Folder folder;
        const HdrImage radiance =
            must(loadHdrImage(folder.write("a.hdr", radianceFile(1, 2, "\x80\x40\x20\x81\x80\x80\x80\x8B"))));
        QCOMPARE(radiance.height, 2);
        CHECK_WITHIN(radiance.rgb[0], glm::vec3(1, 0.5F, 0.25F), 0.005);
        CHECK_WITHIN(radiance.rgb[1].r, 1024, 5);
        const HdrImage exr = must(loadHdrImage(folder.write("a.exr", openExrFile({{1, 2, 3}, {1e6F, -1, 0}}))));
        QVERIFY((exr.rgb == std::vector<glm::vec3>{{1, 2, 3}, {1e6F, 0, 0}}));

        std::vector<glm::vec3> wide(4096, glm::vec3(0));
        wide[1] = glm::vec3(8);
        const HdrImage shrunk = must(loadHdrImage(folder.write("b.exr", openExrFile(wide))));
        QVERIFY(shrunk.width == 2048 && shrunk.rgb[0].r == 4);
    }

    static void aBadPanoramaIsRefusedWithItsCause() {
        const Folder folder;
        const std::string exr = openExrFile({{1, 2, 3}, {4, 5, 6}});
        for (const auto& [bytes, cause] : std::vector<std::pair<std::string, const char*>>{
                 {"", "not a Radiance HDR or OpenEXR"},
                 {encodePng(*imageOf({1, 2, 3, 4})), "not a Radiance HDR or OpenEXR"},
                 {radianceFile(4, 4, "\x80\x80\x80\x81"), "cut short"},
                 {radianceFile(16, 4, std::string("\x02\x02\x00\x10\x88", 5)), "cut short"},
                 {radianceFile(60'000, 30'000, "\x80\x80\x80\x81"), "over the limit"},
                 {exr.substr(0, exr.size() - 5), "cut short"},
                 {openExrFile({{1, 2, 3}, {0, std::nanf(""), 0}}), "pixel at 1, 0 is a NaN"}}) {
            const std::string message = failure(loadHdrImage(folder.write("sky.hdr", bytes)));
            CHECK_CONTAINS(message, "sky.hdr: ");
            CHECK_CONTAINS(message, cause);
        }
    }
};

const Suite materialImportSuite = suiteOf<MaterialImportTest>("material_import");

} // namespace
} // namespace rigscope::test

#include "material_import_test.moc"
