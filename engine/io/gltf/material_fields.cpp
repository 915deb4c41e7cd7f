#include "engine/io/gltf/material_fields.h"

namespace rigscope::gltf {
namespace {

constexpr const char* specularExtension = "KHR_materials_specular";
constexpr const char* clearcoatExtension = "KHR_materials_clearcoat";
constexpr const char* sheenExtension = "KHR_materials_sheen";
constexpr const char* transmissionExtension = "KHR_materials_transmission";
constexpr const char* volumeExtension = "KHR_materials_volume";
constexpr const char* anisotropyExtension = "KHR_materials_anisotropy";
constexpr const char* iridescenceExtension = "KHR_materials_iridescence";
constexpr float unbounded = 1e6F;

} // namespace

std::span<const MapField> extensionMaps() {
    static constexpr auto fields = std::to_array<MapField>({
        {specularExtension, "specularTexture", TextureRole::specular},
        {specularExtension, "specularColorTexture", TextureRole::specularColor},
        {clearcoatExtension, "clearcoatTexture", TextureRole::clearcoat},
        {clearcoatExtension, "clearcoatRoughnessTexture", TextureRole::clearcoatRoughness},
        {clearcoatExtension, "clearcoatNormalTexture", TextureRole::clearcoatNormal},
        {sheenExtension, "sheenColorTexture", TextureRole::sheenColor},
        {sheenExtension, "sheenRoughnessTexture", TextureRole::sheenRoughness},
        {transmissionExtension, "transmissionTexture", TextureRole::transmission},
        {volumeExtension, "thicknessTexture", TextureRole::thickness},
        {anisotropyExtension, "anisotropyTexture", TextureRole::anisotropy},
        {iridescenceExtension, "iridescenceTexture", TextureRole::iridescence},
        {iridescenceExtension, "iridescenceThicknessTexture", TextureRole::iridescenceThickness},
        {mtoonExtension, "shadeMultiplyTexture", TextureRole::shade},
        {mtoonExtension, "shadingShiftTexture", TextureRole::shadingShift},
        {mtoonExtension, "matcapTexture", TextureRole::matcap},
        {mtoonExtension, "rimMultiplyTexture", TextureRole::rim},
        {mtoonExtension, "outlineWidthMultiplyTexture", TextureRole::outlineWidth},
    });
    return fields;
}

std::span<const FactorField<Layers>> layerFactors() {
    static constexpr auto fields = std::to_array<FactorField<Layers>>({
        {"KHR_materials_ior", "ior", &Layers::ior, 0, unbounded},
        {specularExtension, "specularFactor", &Layers::specular},
        {specularExtension, "specularColorFactor", &Layers::specularColor, 0, unbounded},
        {clearcoatExtension, "clearcoatFactor", &Layers::clearcoat},
        {clearcoatExtension, "clearcoatRoughnessFactor", &Layers::clearcoatRoughness},
        {sheenExtension, "sheenColorFactor", &Layers::sheenColor},
        {sheenExtension, "sheenRoughnessFactor", &Layers::sheenRoughness},
        {transmissionExtension, "transmissionFactor", &Layers::transmission},
        {volumeExtension, "thicknessFactor", &Layers::thickness, 0, unbounded},
        {volumeExtension, "attenuationDistance", &Layers::attenuationDistance, 0, unbounded},
        {volumeExtension, "attenuationColor", &Layers::attenuationColor},
        {anisotropyExtension, "anisotropyStrength", &Layers::anisotropy},
        {anisotropyExtension, "anisotropyRotation", &Layers::anisotropyRotation, -unbounded, unbounded},
        {iridescenceExtension, "iridescenceFactor", &Layers::iridescence},
        {iridescenceExtension, "iridescenceIor", &Layers::filmIor, 1, unbounded},
        {iridescenceExtension, "iridescenceThicknessMinimum", &Layers::thinnestFilm, 0, unbounded},
        {iridescenceExtension, "iridescenceThicknessMaximum", &Layers::thickestFilm, 0, unbounded},
    });
    return fields;
}

std::span<const FactorField<Toon>> toonFactors() {
    static constexpr auto fields = std::to_array<FactorField<Toon>>({
        {mtoonExtension, "shadeColorFactor", &Toon::shadeColor},
        {mtoonExtension, "shadingShiftFactor", &Toon::shadingShift, -unbounded, unbounded},
        {mtoonExtension, "shadingToonyFactor", &Toon::toony},
        {mtoonExtension, "matcapFactor", &Toon::matcap},
        {mtoonExtension, "parametricRimColorFactor", &Toon::rimColor, 0, unbounded},
        {mtoonExtension, "rimLightingMixFactor", &Toon::rimLightingMix},
        {mtoonExtension, "parametricRimFresnelPowerFactor", &Toon::rimPower, 0, unbounded},
        {mtoonExtension, "parametricRimLiftFactor", &Toon::rimLift, -unbounded, unbounded},
        {mtoonExtension, "outlineWidthFactor", &Toon::outlineWidth, 0, unbounded},
        {mtoonExtension, "outlineColorFactor", &Toon::outlineColor},
        {mtoonExtension, "outlineLightingMixFactor", &Toon::outlineLightingMix},
        {mtoonExtension, "renderQueueOffsetNumber", &Toon::renderQueue, -unbounded, unbounded},
    });
    return fields;
}

} // namespace rigscope::gltf
