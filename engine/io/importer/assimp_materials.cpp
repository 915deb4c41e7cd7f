#include "engine/io/importer/assimp_parts.h"

#include <fmt/ranges.h>

#include <set>

namespace rigscope {
namespace {

std::string embeddedBytes(const aiTexture& texture) {
    const auto* data = reinterpret_cast<const char*>(texture.pcData);
    if (texture.mHeight == 0) return {data, texture.mWidth};
    // Raw texels are blue, green, red and alpha, so with this header they are a TGA file whose top row comes first.
    const std::array<std::uint16_t, 9> header = {
        0,     2, 0, 0, 0, 0, static_cast<std::uint16_t>(texture.mWidth), static_cast<std::uint16_t>(texture.mHeight),
        0x2820};
    return std::string(reinterpret_cast<const char*>(header.data()), sizeof header)
        .append(data, sizeof(aiTexel) * texture.mWidth * texture.mHeight);
}

TextureWrap wrapOfMode(aiTextureMapMode mode) {
    if (mode == aiTextureMapMode_Clamp) return TextureWrap::clamp;
    return mode == aiTextureMapMode_Mirror ? TextureWrap::mirror : TextureWrap::repeat;
}

class MaterialConverter {
public:
    MaterialConverter(const aiScene& scene, Draft& draft) : scene_(scene), draft_(draft) {}

    Material convert(const aiMaterial& source) {
        const auto number = [&](const char* key, unsigned type, unsigned index, float otherwise) {
            float value = otherwise;
            source.Get(key, type, index, value);
            return std::isfinite(value) ? std::clamp(value, 0.F, 1.F) : otherwise;
        };
        const auto color = [&](const char* key, unsigned type, unsigned index, float otherwise) {
            aiColor3D value(otherwise);
            source.Get(key, type, index, value);
            const glm::vec3 rgb(value.r, value.g, value.b);
            return isFinite(std::span(&rgb[0], 3)) ? glm::clamp(rgb, 0.F, 1.F) : glm::vec3(otherwise);
        };
        // These formats do not say which side counts, and their authors' viewports show both. A Phong highlight taken
        // for roughness makes cloth look wet, hence the floor.
        Material material{.name = textOf(source.GetName()),
                          .baseColor = {color(AI_MATKEY_COLOR_DIFFUSE, 0.6F), 1},
                          .metallic = number(AI_MATKEY_METALLIC_FACTOR, 0),
                          .roughness = std::max(number(AI_MATKEY_ROUGHNESS_FACTOR, 0.7F), 0.5F),
                          .emissive = color(AI_MATKEY_COLOR_EMISSIVE, 0),
                          .doubleSided = true};
        Texture& base = material.texture(TextureRole::baseColor);
        base = textureOf(source, {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE});
        material.texture(TextureRole::normal) = textureOf(source, {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA});
        material.texture(TextureRole::emissive) =
            textureOf(source, {aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE});
        material.texture(TextureRole::occlusion) = textureOf(source, {aiTextureType_AMBIENT_OCCLUSION});
        material.texture(TextureRole::metallic) = textureOf(source, {aiTextureType_METALNESS});
        // Blender puts its roughness map where others put gloss, which is the opposite.
        const bool glossIsRoughness = draft_.source.generator.starts_with("Blender");
        material.texture(TextureRole::roughness) = textureOf(
            source, {aiTextureType_DIFFUSE_ROUGHNESS, glossIsRoughness ? aiTextureType_SHININESS : aiTextureType_NONE});
        for (const auto& [type, name] :
             {std::pair(aiTextureType_SPECULAR, "specular maps"),
              {aiTextureType_HEIGHT, "bump maps"},
              {aiTextureType_DISPLACEMENT, "displacement maps"},
              {glossIsRoughness ? aiTextureType_NONE : aiTextureType_SHININESS, "gloss maps"}})
            if (source.GetTextureCount(type) > 0) unshown.insert(name);

        if (material.has(TextureRole::metallic)) material.metallic = 1;
        if (material.has(TextureRole::roughness)) material.roughness = 1;
        // A map replaces its colour, which exporters leave at grey or black.
        if (base.image >= 0) material.baseColor = glm::vec4(1);
        if (material.texture(TextureRole::emissive).image >= 0) material.emissive = glm::vec3(1);

        // Exporters disagree on whether 0 is clear or solid, and nobody makes a character to be invisible.
        const float opacity = number(AI_MATKEY_OPACITY, 1);
        if (const Texture map = textureOf(source, {aiTextureType_OPACITY}); map.image >= 0) {
            material.alphaMode = map.image == base.image ? AlphaMode::mask : AlphaMode::blend;
            if (map.image != base.image) material.texture(TextureRole::opacity) = map;
        } else if (opacity > 0.01F && opacity < 0.99F) {
            material.alphaMode = AlphaMode::blend;
            material.baseColor.a = opacity;
        }
        return material;
    }

    std::set<std::string> unshown;

private:
    Texture textureOf(const aiMaterial& source, std::initializer_list<aiTextureType> types) {
        for (const aiTextureType type : types) {
            aiString path;
            int uvSet = 0;
            std::array modes = {aiTextureMapMode_Wrap, aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
            if (source.GetTexture(type, 0, &path, nullptr, nullptr, nullptr, nullptr, modes.data()) !=
                    aiReturn_SUCCESS ||
                path.length == 0)
                continue;
            source.Get(AI_MATKEY_UVWSRC(type, 0), uvSet);
            Texture texture{imageFor(path), std::max(uvSet, 0), glm::mat3(1), wrapOfMode(modes[0]),
                            wrapOfMode(modes[1])};
            if (aiUVTransform moved; source.Get(AI_MATKEY_UVTRANSFORM(type, 0), moved) == aiReturn_SUCCESS) {
                // Assimp's v runs up the image, and ours down.
                const glm::mat3 matrix(moved.mScaling.x, 0, 0, 0, moved.mScaling.y, 0, moved.mTranslation.x,
                                       1 - moved.mScaling.y - moved.mTranslation.y, 1);
                if (isFinite(glm::mat4(matrix))) texture.uvTransform = matrix;
            }
            return texture;
        }
        return {};
    }

    int imageFor(const aiString& path) {
        const auto [entry, isNew] = images_.try_emplace(textOf(path), static_cast<int>(draft_.images.size()));
        if (!isNew) return entry->second;
        if (const aiTexture* embedded = scene_.GetEmbeddedTexture(path.C_Str()))
            draft_.images.push_back({embedded->mFilename.length > 0 ? textOf(embedded->mFilename) : entry->first,
                                     embeddedBytes(*embedded)});
        else
            draft_.images.push_back({entry->first});
        return entry->second;
    }

    const aiScene& scene_;
    Draft& draft_;
    std::map<std::string, int> images_;
};

} // namespace

void convertMaterials(const aiScene& scene, Draft& draft) {
    MaterialConverter converter(scene, draft);
    for (const aiMaterial* material : std::span(scene.mMaterials, scene.mNumMaterials))
        draft.materials.push_back(converter.convert(*material));
    if (!converter.unshown.empty())
        draft.warnOnce("material-not-shown", Severity::info,
                       fmt::format("The picture leaves out the {} that the file's materials use.",
                                   fmt::join(converter.unshown, " and ")),
                       "Judge these materials in the engine, or give them roughness, metallic and normal maps.");
}

} // namespace rigscope
