#include "engine/io/gltf/old_mtoon.h"

#include "engine/io/gltf/material_fields.h"

namespace rigscope::gltf {
namespace {

/// Unity's values for one material.
struct ShaderValues {
    const Json& all;

    [[nodiscard]] float number(const char* name, float otherwise) const {
        return numberOr(member(member(all, "floatProperties"), name), otherwise);
    }

    [[nodiscard]] Json color(const char* name, const glm::vec4& otherwise) const {
        const glm::vec4 linear = linearOfOldColor(member(member(all, "vectorProperties"), name), otherwise);
        return {linear.r, linear.g, linear.b, linear.a};
    }

    /// All maps but the matcap move with the main one. Unity's v runs up the image.
    [[nodiscard]] Json map(const char* name, bool moves = true) const {
        const Json& index = member(member(all, "textureProperties"), name);
        if (index.is_null()) return {};
        Json info = {{"index", index}};
        const auto placed = vectorOr(member(member(all, "vectorProperties"), "_MainTex"), glm::vec4(0, 0, 1, 1));
        if (moves)
            info["extensions"]["KHR_texture_transform"] = {{"offset", {placed.x, 1 - placed.w - placed.y}},
                                                           {"scale", {placed.z, placed.w}}};
        return info;
    }

    [[nodiscard]] bool has(const char* keyword) const { return member(member(all, "keywordMap"), keyword) == true; }
};

Json toonOf(const ShaderValues& old) {
    constexpr float transparentQueue = 3000;
    const float shift = old.number("_ShadeShift", 0);
    const float toony = glm::mix(old.number("_ShadeToony", 0.9F), 1.F, 0.5F + 0.5F * shift);
    const float outline = old.number("_OutlineWidthMode", 0);
    return {{"shadeColorFactor", old.color("_ShadeColor", {0.97F, 0.81F, 0.86F, 1})},
            {"shadeMultiplyTexture", old.map("_ShadeTexture")},
            {"shadingShiftFactor", -shift - (1 - toony)},
            {"shadingToonyFactor", toony},
            {"matcapTexture", old.map("_SphereAdd", false)},
            {"parametricRimColorFactor", old.color("_RimColor", glm::vec4(0))},
            {"rimMultiplyTexture", old.map("_RimTexture")},
            {"rimLightingMixFactor", old.number("_RimLightingMix", 0)},
            {"parametricRimFresnelPowerFactor", old.number("_RimFresnelPower", 1)},
            {"parametricRimLiftFactor", old.number("_RimLift", 0)},
            {"outlineWidthMode", outline == 2 ? "screenCoordinates" : "worldCoordinates"},
            {"outlineWidthFactor", outline == 0 ? 0 : 0.01F * old.number("_OutlineWidth", 0)},
            {"outlineWidthMultiplyTexture", old.map("_OutlineWidthTexture")},
            {"outlineColorFactor", old.color("_OutlineColor", glm::vec4(0))},
            {"outlineLightingMixFactor",
             old.number("_OutlineColorMode", 0) == 1 ? old.number("_OutlineLightingMix", 1) : 0},
            {"renderQueueOffsetNumber", numberOr(member(old.all, "renderQueue"), transparentQueue) - transparentQueue},
            {"uvAnimationScrollXSpeedFactor", old.number("_UvAnimScrollX", 0)},
            {"uvAnimationScrollYSpeedFactor", old.number("_UvAnimScrollY", 0)},
            {"uvAnimationRotationSpeedFactor", old.number("_UvAnimRotation", 0)}};
}

} // namespace

glm::vec4 linearOfOldColor(const Json& color, const glm::vec4& otherwise) {
    const glm::vec4 stored = glm::clamp(vectorOr(color, otherwise), 0.F, 1e3F);
    return {glm::pow(glm::vec3(stored), glm::vec3(2.2F)), stored.a};
}

Json withOldMtoon(Json material, const Json& properties) {
    if (member(properties, "shader") != "VRM/MToon") return material;
    const ShaderValues old{properties};
    Json normal = old.map("_BumpMap");
    if (normal.is_object()) normal["scale"] = old.number("_BumpScale", 1);
    const char* solid = old.has("_ALPHATEST_ON") ? "MASK" : "OPAQUE";
    material.update(
        {{"pbrMetallicRoughness",
          {{"baseColorFactor", old.color("_Color", glm::vec4(1))}, {"baseColorTexture", old.map("_MainTex")}}},
         {"normalTexture", normal},
         {"emissiveFactor", old.color("_EmissionColor", glm::vec4(0))},
         {"emissiveTexture", old.map("_EmissionMap")},
         {"alphaMode", old.has("_ALPHABLEND_ON") ? "BLEND" : solid},
         {"alphaCutoff", old.number("_Cutoff", 0.5F)},
         {"doubleSided", old.number("_CullMode", 2) == 0}});
    if (!member(material, "extensions").is_object()) material["extensions"] = Json::object();
    material["extensions"][mtoonExtension] = toonOf(old);
    return material;
}

} // namespace rigscope::gltf
