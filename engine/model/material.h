#pragma once

#include <glm/glm.hpp>

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace rigscope {

/// Eight bits for each of red, green, blue and alpha; the top row first.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgba = {};

    bool operator==(const Image&) const = default;
};

/// Linear light; the top row first.
struct HdrImage {
    int width = 0;
    int height = 0;
    std::vector<glm::vec3> rgb = {};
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
enum class TextureRole : std::uint8_t {
    baseColor,
    normal,
    metallicRoughness,
    occlusion,
    emissive,
    // Other formats keep these apart. Export packs them into those above.
    roughness,
    metallic,
    opacity,
    // Of Layers.
    specular,
    specularColor,
    clearcoat,
    clearcoatRoughness,
    clearcoatNormal,
    sheenColor,
    sheenRoughness,
    transmission,
    thickness,
    anisotropy,
    iridescence,
    iridescenceThickness,
    // Of Toon.
    shade,
    shadingShift,
    matcap,
    rim,
    outlineWidth,
};
constexpr int textureRoleCount = 5; ///< Those of glTF without extensions.

inline constexpr auto allTextureRoles = [] {
    std::array<TextureRole, static_cast<int>(TextureRole::outlineWidth) + 1> roles{};
    for (std::size_t role = 0; role < roles.size(); ++role) roles[role] = static_cast<TextureRole>(role);
    return roles;
}();

struct TextureRoleInfo {
    std::string_view name; ///< In capitals, as the shaders call it.
    std::string_view title;
    std::string_view meaning; ///< What its channels hold, as a sentence.
    bool isColor = false;     ///< Whether its RGB is sRGB.
};

[[nodiscard]] const TextureRoleInfo& infoOf(TextureRole role);

/// Maps after that many, in the order of the roles, and those on a later UV set are not drawn.
constexpr int mostDrawnMaps = 12;
constexpr int mostDrawnUvSets = 4;

struct Texture {
    int image = -1; ///< In Model::images; -1 for none.
    int uvSet = 0;
    glm::mat3 uvTransform{1};
    TextureWrap wrapU = TextureWrap::repeat;
    TextureWrap wrapV = TextureWrap::repeat;
    bool nearest = false;
    bool mipmaps = true;
    int minFilter = 0;       ///< glTF's code, which is OpenGL's. With 0, the two above decide.
    bool readsAlpha = false; ///< For an opacity map: whether it is in the alpha channel, rather than in red.
};

/// The values of glTF's KHR_materials extensions. The defaults change nothing.
struct Layers {
    float ior = 1.5F;
    float specular = 1;
    glm::vec3 specularColor{1};
    float clearcoat = 0;
    float clearcoatRoughness = 0;
    float clearcoatNormalScale = 1;
    glm::vec3 sheenColor{0};
    float sheenRoughness = 0;
    float transmission = 0;
    float thickness = 0;           ///< In the mesh's units. 0 is a thin wall.
    float attenuationDistance = 0; ///< The metres after which white light has `attenuationColor`. 0 for never.
    glm::vec3 attenuationColor{1};
    float anisotropy = 0;
    float anisotropyRotation = 0; ///< Radians from the tangent.
    float iridescence = 0;
    float filmIor = 1.3F;
    float thinnestFilm = 100; ///< Nanometres.
    float thickestFilm = 400;

    bool operator==(const Layers&) const = default;
};

/// The values of VRM's MToon 1.0.
struct Toon {
    glm::vec3 shadeColor{0};
    float shadingShift = 0;
    float shadingShiftScale = 1; ///< Of its map.
    float toony = 0.9F;          ///< 1 gives a hard edge between light and shade.
    glm::vec3 matcap{1};
    glm::vec3 rimColor{0};
    float rimLightingMix = 1;
    float rimPower = 5;
    float rimLift = 0;
    float outlineWidth = 0;       ///< In metres.
    float outlineScreenWidth = 0; ///< In halves of the picture's height.
    glm::vec3 outlineColor{0};
    float outlineLightingMix = 1;
    float renderQueue = 0; ///< Blended materials with a lower one are drawn first.

    bool operator==(const Toon&) const = default;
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

    std::array<Texture, allTextureRoles.size() - textureRoleCount> furtherTextures = {};
    Layers layers = {};
    bool isToon = false; ///< Then `toon` shades it, whatever `unlit` says.
    Toon toon = {};

    [[nodiscard]] Texture& texture(TextureRole role) {
        const int index = static_cast<int>(role);
        return index < textureRoleCount ? textures[index] : furtherTextures[index - textureRoleCount];
    }
    [[nodiscard]] const Texture& texture(TextureRole role) const {
        const int index = static_cast<int>(role);
        return index < textureRoleCount ? textures[index] : furtherTextures[index - textureRoleCount];
    }
    [[nodiscard]] bool has(TextureRole role) const { return texture(role).image >= 0; }
};

} // namespace rigscope
