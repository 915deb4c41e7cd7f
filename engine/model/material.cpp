#include "engine/model/material.h"

namespace rigscope {

const TextureRoleInfo& infoOf(TextureRole role) {
    static constexpr auto roles = std::to_array<TextureRoleInfo>({
        {"BASE_COLOR", "Base colour", "RGB is the colour, in sRGB, and A the opacity.", true},
        {"NORMAL", "Normal", "RGB is the normal in tangent space, with green up."},
        {"METALLIC_ROUGHNESS", "Metal, rough", "G is the roughness, and B how metallic it is."},
        {"OCCLUSION", "Occlusion", "R is the ambient occlusion."},
        {"EMISSIVE", "Emissive", "RGB is the light that it gives off, in sRGB.", true},
        {"ROUGHNESS", "Roughness", "R is the roughness."},
        {"METALLIC", "Metallic", "R is how metallic it is."},
        {"OPACITY", "Opacity", "A is the opacity, or R if A is all solid."},
        {"SPECULAR", "Specular", "A is the strength of reflections."},
        {"SPECULAR_COLOR", "Specular colour", "RGB tints reflections, in sRGB.", true},
        {"CLEARCOAT", "Clearcoat", "R is the strength of the coat."},
        {"CLEARCOAT_ROUGHNESS", "Coat roughness", "G is the roughness of the coat."},
        {"CLEARCOAT_NORMAL", "Coat normal", "RGB is the coat's normal in tangent space, with green up."},
        {"SHEEN_COLOR", "Sheen", "RGB is the colour of the sheen, in sRGB.", true},
        {"SHEEN_ROUGHNESS", "Sheen roughness", "A is the roughness of the sheen."},
        {"TRANSMISSION", "Transmission", "R is how much light passes through."},
        {"THICKNESS", "Thickness", "G is the thickness of the volume."},
        {"ANISOTROPY", "Anisotropy", "RG is the direction in tangent space, and B the strength."},
        {"IRIDESCENCE", "Iridescence", "R is the strength of the film."},
        {"IRIDESCENCE_THICKNESS", "Film thickness", "G is the thickness of the film."},
        {"SHADE", "Shade colour", "RGB is the colour of the unlit side, in sRGB.", true},
        {"SHADING_SHIFT", "Shading shift", "R moves the edge between light and shade."},
        {"MATCAP", "Matcap", "RGB is added by the direction of the normal, in sRGB.", true},
        {"RIM", "Rim mask", "RGB tints the rim light and the matcap, in sRGB.", true},
        {"OUTLINE_WIDTH", "Outline width", "G is the width of the outline."},
    });
    static_assert(roles.size() == allTextureRoles.size());
    return roles[static_cast<int>(role)];
}

} // namespace rigscope
