#include "engine/core/text.h"
#include "engine/io/gltf/extensions.h"
#include "engine/io/gltf/import_steps.h"
#include "engine/io/gltf/uri.h"
#include "engine/io/load_images.h"
#include "engine/io/non_finite.h"
#include "engine/io/refusal.h"

#include <glm/gtc/type_ptr.hpp>

namespace rigscope::gltf {
namespace {

const Json& extensionOf(const Json& object, std::string_view name) {
    return member(member(object, "extensions"), name);
}

template <typename Vector>
Vector vectorOr(const Json& numbers, Vector vector) {
    if (numbers.is_array() && std::ssize(numbers) == Vector::length())
        for (int i = 0; i < Vector::length(); ++i) vector[i] = numbers[i];
    return vector;
}

TextureWrap wrapOf(int code) {
    if (code == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return TextureWrap::clamp;
    return code == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? TextureWrap::mirror : TextureWrap::repeat;
}

int imageOf(const Json& texture) {
    if (const Json& webp = member(extensionOf(texture, "EXT_texture_webp"), "source"); webp.is_number()) return webp;
    if (texture.contains("source")) return texture["source"];
    // An image that only an extension can read is tried too, so that its absence is explained.
    for (const Json& extension : member(texture, "extensions"))
        if (extension.contains("source")) return extension["source"];
    return -1;
}

Texture readTexture(const Import& state, const Json& info) {
    if (!info.contains("index")) return {};
    const std::size_t index = info["index"];
    Texture texture{imageOf(state.document.json["textures"][index]), info.value("texCoord", 0)};
    if (const int samplerIndex = state.gltf.textures[index].sampler; samplerIndex >= 0) {
        const tinygltf::Sampler& sampler = state.gltf.samplers[samplerIndex];
        texture.wrapU = wrapOf(sampler.wrapS);
        texture.wrapV = wrapOf(sampler.wrapT);
        texture.nearest = sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST;
        texture.mipmaps =
            sampler.minFilter != TINYGLTF_TEXTURE_FILTER_NEAREST && sampler.minFilter != TINYGLTF_TEXTURE_FILTER_LINEAR;
    }
    if (const Json& transform = extensionOf(info, "KHR_texture_transform"); transform.is_object()) {
        const glm::vec2 scale = vectorOr(member(transform, "scale"), glm::vec2(1));
        const float angle = transform.value("rotation", 0.F);
        texture.uvTransform = {glm::vec3(std::cos(angle), -std::sin(angle), 0) * scale.x,
                               glm::vec3(std::sin(angle), std::cos(angle), 0) * scale.y,
                               glm::vec3(vectorOr(member(transform, "offset"), glm::vec2(0)), 1)};
        texture.uvSet = transform.value("texCoord", texture.uvSet);
    }
    return texture;
}

Material readMaterial(const Import& state, const tinygltf::Material& source, const Json& json) {
    const Json& pbr = member(json, "pbrMetallicRoughness");
    const Json& strength = member(extensionOf(json, "KHR_materials_emissive_strength"), "emissiveStrength");
    Material material{.name = source.name,
                      .baseColor = vectorOr(member(pbr, "baseColorFactor"), glm::vec4(1)),
                      .metallic = static_cast<float>(source.pbrMetallicRoughness.metallicFactor),
                      .roughness = static_cast<float>(source.pbrMetallicRoughness.roughnessFactor),
                      .emissive = vectorOr(member(json, "emissiveFactor"), glm::vec3(0)) *
                                  (strength.is_number() ? strength.get<float>() : 1),
                      .normalScale = static_cast<float>(source.normalTexture.scale),
                      .occlusionStrength = static_cast<float>(source.occlusionTexture.strength),
                      .alphaCutoff = static_cast<float>(source.alphaCutoff),
                      .doubleSided = source.doubleSided,
                      .unlit = !extensionOf(json, "KHR_materials_unlit").is_null(),
                      .textures = {readTexture(state, member(pbr, "baseColorTexture")),
                                   readTexture(state, member(json, "normalTexture")),
                                   readTexture(state, member(pbr, "metallicRoughnessTexture")),
                                   readTexture(state, member(json, "occlusionTexture")),
                                   readTexture(state, member(json, "emissiveTexture"))}};
    if (source.alphaMode == "MASK") material.alphaMode = AlphaMode::mask;
    if (source.alphaMode == "BLEND") material.alphaMode = AlphaMode::blend;
    // Older exports keep their colour only here, and would otherwise be white.
    if (const Json& legacy = extensionOf(json, "KHR_materials_pbrSpecularGlossiness"); legacy.is_object()) {
        material.baseColor = vectorOr(member(legacy, "diffuseFactor"), glm::vec4(1));
        material.texture(TextureRole::baseColor) = readTexture(state, member(legacy, "diffuseTexture"));
        material.metallic = 0;
        material.roughness = std::max(1 - legacy.value("glossinessFactor", 1.F), 0.4F);
    }
    return material;
}

void noteUnshownFeatures(Import& state) {
    std::set<std::string> names;
    for (const Json& material : member(state.document.json, "materials"))
        for (const auto& extension : member(material, "extensions").items())
            if (supportFor(extension.key()) != ExtensionSupport::shown) names.insert(extension.key());
    for (const Json& material : member(extensionOf(state.document.json, "VRM"), "materialProperties"))
        if (member(material, "shader") == "VRM/MToon") names.insert("VRM/MToon");
    if (names.empty()) return;
    state.model.warnings.push_back({"material-not-shown", Severity::info, state.document.file,
                                    fmt::format("The picture leaves out {}, which the file's materials use.",
                                                quotedList(std::vector(names.begin(), names.end()), 8)),
                                    "Judge these materials in the engine. Export keeps them."});
}

std::string placeOf(const Document& document, const Json& image) {
    if (!image.contains("bufferView") || image.contains("uri")) return {};
    const Json& view = document.json["bufferViews"][image["bufferView"].get<std::size_t>()];
    return Json::array({member(view, "buffer"), member(view, "byteOffset"), member(view, "byteLength")}).dump();
}

} // namespace

void importMaterials(Import& state, const LoadOptions& options) {
    for (std::size_t i = 0; i < state.gltf.materials.size(); ++i)
        repairMaterial(state.model.materials.emplace_back(
                           readMaterial(state, state.gltf.materials[i], state.document.json["materials"][i])),
                       state.model);
    noteUnshownFeatures(state);

    CompanionFinder finder(state.document.file);
    std::vector<ImageSource> sources;
    for (const Json& image : member(state.document.json, "images")) {
        const std::filesystem::path file = findImageFile(state.document, image, finder);
        sources.push_back({file.empty() ? image.value("name", fmt::format("image {}", sources.size())) : file.string(),
                           file, [&state, &image, file] { return readImageBytes(state.document, image, file); },
                           placeOf(state.document, image)});
    }
    loadImages(state.model, std::move(sources), options, state.progress);
    listCompanions(state.model, finder.lookedFor());
}

} // namespace rigscope::gltf
