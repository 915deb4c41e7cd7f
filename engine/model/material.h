#pragma once

#include <glm/glm.hpp>

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace rigscope {

/// Eight bits for each of red, green, blue and alpha; the top row first.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgba = {};

    bool operator==(const Image&) const = default;
};

/// Where an image comes from.
struct ImageOrigin {
    std::string name = {};
    std::filesystem::path file = {};    ///< Where it is, or should be. Empty for an embedded one.
    bool isMissing = false;             ///< Whether that file does not exist.
    std::filesystem::path standIn = {}; ///< What LoadOptions::textureFiles gave in its place.
};

enum class TextureLoad : std::uint8_t { none, baseColor, all };
enum class TextureWrap : std::uint8_t { repeat, clamp, mirror };
enum class AlphaMode : std::uint8_t { opaque, mask, blend };
enum class TextureRole : std::uint8_t { baseColor, normal, metallicRoughness, occlusion, emissive };
constexpr int textureRoleCount = 5;

struct Texture {
    int image = -1; ///< In Model::images; -1 for none.
    int uvSet = 0;
    glm::mat3 uvTransform{1};
    TextureWrap wrapU = TextureWrap::repeat;
    TextureWrap wrapV = TextureWrap::repeat;
    bool nearest = false;
    bool mipmaps = true;
};

/// glTF's metallic-roughness material. Colours are linear.
struct Material {
    std::string name = {};
    glm::vec4 baseColor{1};
    float metallic = 1;
    float roughness = 1;
    glm::vec3 emissive{0};
    float normalScale = 1;
    float occlusionStrength = 1;
    AlphaMode alphaMode = AlphaMode::opaque;
    float alphaCutoff = 0.5F;
    bool doubleSided = false;
    bool unlit = false;
    std::array<Texture, textureRoleCount> textures = {};

    [[nodiscard]] Texture& texture(TextureRole role) { return textures[static_cast<int>(role)]; }
    [[nodiscard]] const Texture& texture(TextureRole role) const { return textures[static_cast<int>(role)]; }
};

} // namespace rigscope
