#include "engine/core/text.h"
#include "engine/io/gltf/codes.h"
#include "engine/io/gltf/extensions.h"
#include "engine/io/gltf/import_steps.h"
#include "engine/io/gltf/material_fields.h"
#include "engine/io/gltf/old_mtoon.h"
#include "engine/io/gltf/uri.h"
#include "engine/io/load_images.h"
#include "engine/io/non_finite.h"

namespace rigscope::gltf {
namespace {

/// Unlike vectorOr, it keeps what is not finite, for repairMaterial to report.
template <typename Vector>
Vector storedVectorOr(const Json& numbers, Vector vector) {
    if (numbers.is_array() && std::ssize(numbers) >= Vector::length())
        for (int i = 0; i < Vector::length(); ++i) vector[i] = numbers[i];
    return vector;
}

float storedNumberOr(const Json& number, float otherwise) {
    return number.is_number() ? number.get<float>() : otherwise;
}

TextureWrap wrapOf(int mode) {
    if (mode == code::clampToEdge) return TextureWrap::clamp;
    return mode == code::mirroredRepeat ? TextureWrap::mirror : TextureWrap::repeat;
}

int imageOf(const Json& texture) {
    if (const Json& webp = member(extensionIn(texture, "EXT_texture_webp"), "source"); webp.is_number()) return webp;
    if (texture.contains("source")) return texture["source"];
    // An image that only an extension can read is tried too, so that its absence is explained.
    for (const Json& extension : member(texture, "extensions"))
        if (extension.contains("source")) return extension["source"];
    return -1;
}

Texture readTexture(const Import& state, const Json& info) {
    const Json& textures = listIn(state.document.json, "textures");
    const int index = indexUnder(member(info, "index"), textures.size()).value_or(-1);
    if (index < 0) return {};
    Texture texture{imageOf(textures[index]), info.value("texCoord", 0)};
    if (const int sampler = textures[index].value("sampler", -1); sampler >= 0) {
        const auto codeOf = [&](std::string_view key) {
            return indexUnder(member(state.document.json["samplers"][sampler], key), UINT16_MAX).value_or(-1);
        };
        const int minFilter = codeOf("minFilter");
        texture.wrapU = wrapOf(codeOf("wrapS"));
        texture.wrapV = wrapOf(codeOf("wrapT"));
        texture.nearest = codeOf("magFilter") == code::nearest;
        texture.mipmaps = minFilter != code::nearest && minFilter != code::linear;
        if (!texture.mipmaps || (minFilter >= code::nearestMipmapNearest && minFilter <= code::linearMipmapLinear))
            texture.minFilter = minFilter;
    }
    if (const Json& transform = extensionIn(info, "KHR_texture_transform"); transform.is_object()) {
        const glm::vec2 scale = storedVectorOr(member(transform, "scale"), glm::vec2(1));
        const float angle = transform.value("rotation", 0.F);
        texture.uvTransform = {glm::vec3(std::cos(angle), -std::sin(angle), 0) * scale.x,
                               glm::vec3(std::sin(angle), std::cos(angle), 0) * scale.y,
                               glm::vec3(storedVectorOr(member(transform, "offset"), glm::vec2(0)), 1)};
        texture.uvSet = transform.value("texCoord", texture.uvSet);
    }
    return texture;
}

template <typename Owner>
void readFactors(const Json& json, std::span<const FactorField<Owner>> fields, Owner& owner) {
    for (const auto& [extension, key, value, least, most] : fields) {
        const Json& stored = member(extensionIn(json, extension), key);
        if (const auto* number = std::get_if<0>(&value))
            owner.** number = std::clamp(numberOr(stored, owner.**number), least, most);
        else
            owner.*std::get<1>(value) = glm::clamp(vectorOr(stored, owner.*std::get<1>(value)), least, most);
    }
}

void readExtensions(const Import& state, const Json& json, Material& material) {
    for (const MapField& field : extensionMaps())
        material.texture(field.role) = readTexture(state, member(extensionIn(json, field.extension), field.key));
    readFactors(json, layerFactors(), material.layers);
    material.layers.clearcoatNormalScale =
        numberOr(member(member(extensionIn(json, "KHR_materials_clearcoat"), "clearcoatNormalTexture"), "scale"), 1);

    const Json& mtoon = extensionIn(json, mtoonExtension);
    material.isToon = mtoon.is_object();
    Toon& toon = material.toon;
    readFactors(json, toonFactors(), toon);
    toon.shadingShiftScale = numberOr(member(member(mtoon, "shadingShiftTexture"), "scale"), 1);
    if (member(mtoon, "outlineWidthMode") == "screenCoordinates") toon.outlineScreenWidth = toon.outlineWidth;
    if (member(mtoon, "outlineWidthMode") != "worldCoordinates") toon.outlineWidth = 0;
}

Material readMaterial(const Import& state, const Json& json) {
    const Json& pbr = member(json, "pbrMetallicRoughness");
    const float strength = storedNumberOr(
        member(extensionIn(json, "KHR_materials_emissive_strength"), "emissiveStrength"),
        numberOr(member(extensionIn(json, "VRMC_materials_hdr_emissiveMultiplier"), "emissiveMultiplier"), 1));
    Material material{.name = textOr(member(json, "name")),
                      .baseColor = storedVectorOr(member(pbr, "baseColorFactor"), glm::vec4(1)),
                      .metallic = storedNumberOr(member(pbr, "metallicFactor"), 1),
                      .roughness = storedNumberOr(member(pbr, "roughnessFactor"), 1),
                      .emissive = storedVectorOr(member(json, "emissiveFactor"), glm::vec3(0)) * strength,
                      .normalScale = storedNumberOr(member(member(json, "normalTexture"), "scale"), 1),
                      .occlusionStrength = storedNumberOr(member(member(json, "occlusionTexture"), "strength"), 1),
                      .alphaCutoff = storedNumberOr(member(json, "alphaCutoff"), 0.5F),
                      .doubleSided = member(json, "doubleSided") == true,
                      .unlit = !extensionIn(json, "KHR_materials_unlit").is_null(),
                      .textures = {readTexture(state, member(pbr, "baseColorTexture")),
                                   readTexture(state, member(json, "normalTexture")),
                                   readTexture(state, member(pbr, "metallicRoughnessTexture")),
                                   readTexture(state, member(json, "occlusionTexture")),
                                   readTexture(state, member(json, "emissiveTexture"))}};
    if (member(json, "alphaMode") == "MASK") material.alphaMode = AlphaMode::mask;
    if (member(json, "alphaMode") == "BLEND") material.alphaMode = AlphaMode::blend;
    // Older exports keep their colour only here, and would otherwise be white.
    if (const Json& legacy = extensionIn(json, "KHR_materials_pbrSpecularGlossiness"); legacy.is_object()) {
        material.baseColor = storedVectorOr(member(legacy, "diffuseFactor"), glm::vec4(1));
        material.texture(TextureRole::baseColor) = readTexture(state, member(legacy, "diffuseTexture"));
        material.metallic = 0;
        material.roughness = std::max(1 - legacy.value("glossinessFactor", 1.F), 0.4F);
    }
    readExtensions(state, json, material);
    return material;
}

void addUnshownFeatures(const Json& json, const Material& material, std::set<std::string>& names) {
    for (const auto& extension : member(json, "extensions").items())
        if (supportFor(extension.key()) != ExtensionSupport::shown) names.insert(extension.key());
    for (const char* motion : {"ScrollX", "ScrollY", "Rotation"})
        if (numberOr(member(extensionIn(json, mtoonExtension), fmt::format("uvAnimation{}SpeedFactor", motion)), 0) !=
            0)
            names.insert("MToon's UV animation");
    for (int drawn = 0; const TextureRole role : allTextureRoles)
        if (material.has(role) && (material.texture(role).uvSet >= mostDrawnUvSets || ++drawn > mostDrawnMaps))
            names.insert(fmt::format("{} map of {}", infoOf(role).title, material.name));
}

void readMaterials(Import& state) {
    const Json& oldProperties = listIn(extensionIn(state.document.json, "VRM"), "materialProperties");
    const bool isOldVrm = state.model.source.flavour == "VRM 0.x";
    std::set<std::string> unshown;
    for (std::size_t index = 0; index < listIn(state.document.json, "materials").size(); ++index) {
        Json json = state.document.json["materials"][index];
        if (isOldVrm && index < oldProperties.size()) json = withOldMtoon(std::move(json), oldProperties[index]);
        Material& material = state.model.materials.emplace_back(readMaterial(state, json));
        repairMaterial(material, state.model);
        addUnshownFeatures(json, material, unshown);
    }
    if (unshown.empty()) return;
    state.model.warnings.push_back({"material-not-shown", Severity::info, state.document.file,
                                    fmt::format("The picture leaves out {}, which the file's materials use.",
                                                quotedList(std::vector(unshown.begin(), unshown.end()), 8)),
                                    "Judge these materials in the engine. Export keeps them."});
}

void readVariants(Import& state) {
    constexpr const char* extension = "KHR_materials_variants";
    Model& model = state.model;
    std::set<std::string> taken;
    for (const Json& variant : listIn(extensionIn(state.document.json, extension), "variants")) {
        std::string name = textOr(member(variant, "name"));
        while (name.empty() || !taken.insert(name).second) name += fmt::format("#{}", model.variants.size());
        model.variants.push_back(name);
    }
    for (std::size_t mesh = 0; !model.variants.empty() && mesh < model.meshes.size(); ++mesh)
        for (std::size_t part = 0; Primitive & primitive : model.meshes[mesh].primitives)
            for (const Json& mapping :
                 listIn(extensionIn(state.document.json["meshes"][mesh]["primitives"][part++], extension), "mappings"))
                for (const Json& listed : listIn(mapping, "variants")) {
                    const std::optional<int> variant = indexUnder(listed, model.variants.size());
                    const std::optional<int> material = indexUnder(member(mapping, "material"), model.materials.size());
                    if (variant && material) primitive.variantMaterials.push_back({*variant, *material});
                }
}

std::string placeOf(const Document& document, const Json& image) {
    if (!image.contains("bufferView") || image.contains("uri")) return {};
    const Json& view = document.json["bufferViews"][image["bufferView"].get<std::size_t>()];
    return Json::array({member(view, "buffer"), member(view, "byteOffset"), member(view, "byteLength")}).dump();
}

} // namespace

void importMaterials(Import& state, const LoadOptions& options, const std::function<void()>& whileDecoding) {
    readMaterials(state);
    readVariants(state);

    CompanionFinder finder(state.document.file);
    std::vector<ImageSource> sources;
    for (const Json& image : member(state.document.json, "images")) {
        const std::filesystem::path file = findImageFile(state.document, image, finder);
        sources.push_back({file.empty() ? image.value("name", fmt::format("image {}", sources.size())) : file.string(),
                           file, [&state, &image, file] { return readImageBytes(state.document, image, file); },
                           placeOf(state.document, image)});
    }
    loadImages(state.model, std::move(sources), options, state.progress, whileDecoding);
    listCompanions(state.model, finder.lookedFor());
}

} // namespace rigscope::gltf
