#include "engine/io/gltf/write_material.h"

#include "engine/io/gltf/codes.h"
#include "engine/io/gltf/material_fields.h"
#include "engine/io/image_codec.h"
#include "engine/io/loose_maps.h"

namespace rigscope::gltf {
namespace {

template <typename Vector>
std::vector<float> numbersOf(const Vector& vector) {
    return {&vector[0], &vector[0] + Vector::length()};
}

class MaterialWriter {
public:
    MaterialWriter(Document& document, const Model& model)
        : pixels_(model.images), document_(document), json_(document.json) {}

    Json writeMaterial(const Material& loose) {
        const Material material = withPackedMaps(loose, pixels_);
        constexpr std::array alphaModes = {"OPAQUE", "MASK", "BLEND"};
        const float strength = std::max({material.emissive.r, material.emissive.g, material.emissive.b, 1.F});
        Json entry = {{"name", material.name},
                      {"emissiveFactor", numbersOf(material.emissive / strength)},
                      {"alphaMode", alphaModes[static_cast<int>(material.alphaMode)]},
                      {"doubleSided", material.doubleSided}};
        if (material.alphaMode == AlphaMode::mask) entry["alphaCutoff"] = material.alphaCutoff;
        if (material.unlit) extend(entry, "KHR_materials_unlit") = Json::object();
        if (strength > 1) extend(entry, "KHR_materials_emissive_strength") = {{"emissiveStrength", strength}};
        Json& pbr = entry["pbrMetallicRoughness"];
        pbr = {{"baseColorFactor", numbersOf(material.baseColor)},
               {"metallicFactor", material.metallic},
               {"roughnessFactor", material.roughness}};
        writeTexture(pbr, "baseColorTexture", material.texture(TextureRole::baseColor));
        writeTexture(pbr, "metallicRoughnessTexture", material.texture(TextureRole::metallicRoughness));
        writeTexture(entry, "emissiveTexture", material.texture(TextureRole::emissive));
        writeTexture(entry, "normalTexture", material.texture(TextureRole::normal), {{"scale", material.normalScale}});
        writeTexture(entry, "occlusionTexture", material.texture(TextureRole::occlusion),
                     {{"strength", material.occlusionStrength}});
        writeLayers(entry, material);
        return entry;
    }

private:
    void writeLayers(Json& entry, const Material& material) {
        const Layers& layers = material.layers;
        for (const FactorField<Layers>& field : layerFactors())
            if (const auto* number = std::get_if<0>(&field.value)) {
                if (layers.**number != Layers().**number) extend(entry, field.extension)[field.key] = layers.**number;
            } else if (const auto color = std::get<1>(field.value); layers.*color != Layers().*color) {
                extend(entry, field.extension)[field.key] = numbersOf(layers.*color);
            }
        for (const auto& [extension, key, role] : extensionMaps())
            if (material.has(role) && pixels_[material.texture(role).image] && role < TextureRole::shade)
                writeTexture(extend(entry, extension), key, material.texture(role),
                             role == TextureRole::clearcoatNormal ? Json{{"scale", layers.clearcoatNormalScale}}
                                                                  : Json());
    }

    void writeTexture(Json& owner, const char* key, const Texture& texture, Json info = {}) {
        if (texture.image < 0 || !pixels_[texture.image]) return;
        const auto [image, isNew] = images_.try_emplace(texture.image);
        if (isNew)
            image->second =
                pushBack(json_["images"], {{"mimeType", "image/png"},
                                           {"bufferView", document_.addView(encodePng(*pixels_[texture.image]))}});
        constexpr std::array wraps = {code::repeat, code::clampToEdge, code::mirroredRepeat};
        const int filter = texture.nearest ? code::nearest : code::linear;
        const int usual = texture.mipmaps ? code::linearMipmapLinear : filter;
        const int sampler =
            pushBack(json_["samplers"], {{"wrapS", wraps[static_cast<int>(texture.wrapU)]},
                                         {"wrapT", wraps[static_cast<int>(texture.wrapV)]},
                                         {"magFilter", filter},
                                         {"minFilter", texture.minFilter != 0 ? texture.minFilter : usual}});
        info["index"] = pushBack(json_["textures"], {{"source", image->second}, {"sampler", sampler}});
        info["texCoord"] = texture.uvSet;
        if (const glm::mat3& m = texture.uvTransform; m != glm::mat3(1)) {
            const float angle = std::atan2(-m[0].y, m[0].x);
            extend(info, "KHR_texture_transform") = {
                {"offset", {m[2].x, m[2].y}},
                {"rotation", angle},
                {"scale", {glm::length(m[0]), m[1].x * std::sin(angle) + m[1].y * std::cos(angle)}}};
        }
        owner[key] = std::move(info);
    }

    Json& extend(Json& object, const std::string& extension) {
        if (Json& used = json_["extensionsUsed"]; std::ranges::count(used, Json(extension)) == 0)
            used.push_back(extension);
        return object["extensions"][extension];
    }

    std::vector<std::shared_ptr<const Image>> pixels_;
    Document& document_;
    Json& json_;
    std::map<int, int> images_;
};

} // namespace

void writeMaterials(Document& document, const Model& model, std::size_t first) {
    MaterialWriter writer(document, model);
    for (const Material& material : std::span(model.materials).subspan(first)) {
        Json entry = writer.writeMaterial(material);
        document.json["materials"].push_back(std::move(entry));
    }
}

} // namespace rigscope::gltf
