#include "engine/render/material_binding.h"

#include "engine/render/gpu_lighting.h"

namespace rigscope {
namespace {

/// Variants that do not light the surface.
constexpr unsigned notLit = feature::plain | feature::ghost | feature::heat | feature::unlit | feature::litVertices |
                            feature::showNormals | feature::showUvs | feature::showInfluences | feature::showFactor;

bool givesBaseColor(TextureRole role) {
    return role == TextureRole::baseColor || role == TextureRole::opacity;
}

/// Matte paint looks the same under three lights and a dome, which is several times as fast on a software driver.
bool showsReflections(const Material& material) {
    return material.metallic > 0.05F || material.roughness < 0.35F || material.layers != Layers() ||
           material.has(TextureRole::metallicRoughness) || material.has(TextureRole::roughness) ||
           material.has(TextureRole::specular) || material.has(TextureRole::specularColor);
}

/// The slot table; see shaders/maps.glsl.
std::string mapDefines(const Material& material, std::span<const TextureRole> maps) {
    std::string defines;
    for (int slot = 0; const TextureRole role : maps) {
        const Texture& texture = material.texture(role);
        std::string uv = role == TextureRole::matcap ? "sphereUv" : fmt::format("vUv{}", texture.uvSet);
        if (texture.uvTransform != glm::mat3(1)) uv = fmt::format("movedUv({}, {})", slot, uv);
        defines += fmt::format("#define {0}_UV {1}\n#define {0}_MAP texture(uMaps[{2}], {0}_UV)\n", infoOf(role).name,
                               uv, slot++);
    }
    return defines;
}

std::string reflectionDefines(const Layers& layers, const Studio& studio) {
    std::string defines;
    for (const auto& [name, isOn] : {std::pair("REFLECTIONS", true),
                                     {"PANORAMA", studio.panorama != nullptr},
                                     {"CLEARCOAT", layers.clearcoat > 0},
                                     {"SHEEN", layers.sheenColor != glm::vec3(0)},
                                     {"TRANSMISSION", layers.transmission > 0},
                                     {"ANISOTROPY", layers.anisotropy > 0},
                                     {"IRIDESCENCE", layers.iridescence > 0}})
        if (isOn) defines += fmt::format("#define {}\n", name);
    return defines;
}

void bindMaps(Program& program, GpuModels& models, const Model& model, const Material& material,
              std::span<const TextureRole> maps, const Studio& studio) {
    std::vector<int> units;
    std::vector<glm::mat3> transforms;
    for (const TextureRole role : maps) {
        const auto slot = static_cast<int>(units.size());
        models.bindTexture(model, material.texture(role), role, studio.quality != Quality::low, slot);
        units.push_back(unit::ofMap(slot));
        transforms.push_back(material.texture(role).uvTransform);
    }
    if (maps.empty()) return;
    program.set("uMaps", units);
    program.set("uUvTransforms", transforms);
}

void setLayers(Program& program, const Layers& layers) {
    program.set("uIor", layers.ior);
    program.set("uSpecular", glm::vec4(layers.specularColor, layers.specular));
    program.set("uClearcoat", glm::vec3(layers.clearcoat, layers.clearcoatRoughness, layers.clearcoatNormalScale));
    program.set("uSheen", glm::vec4(layers.sheenColor, layers.sheenRoughness));
    program.set("uAnisotropy",
                glm::vec3(std::cos(layers.anisotropyRotation), std::sin(layers.anisotropyRotation), layers.anisotropy));
    program.set("uFilm", glm::vec4(layers.iridescence, layers.filmIor, layers.thinnestFilm, layers.thickestFilm));
    program.set("uTransmission", glm::vec2(layers.transmission, layers.thickness));
    program.set("uAbsorption", layers.attenuationDistance > 0
                                   ? -glm::log(glm::max(layers.attenuationColor, 1e-6F)) / layers.attenuationDistance
                                   : glm::vec3(0));
    program.set("uMeshScale", 1.F);
    program.set("uBehind", unit::behind);
}

void setToon(Program& program, const Toon& toon, const Camera& camera) {
    program.set("uShadeColor", toon.shadeColor);
    program.set("uShading", glm::vec3(toon.shadingShift, toon.shadingShiftScale, toon.toony));
    program.set("uMatcap", toon.matcap);
    program.set("uRimColor", toon.rimColor);
    program.set("uRim", glm::vec3(toon.rimPower, toon.rimLift, toon.rimLightingMix));
    program.set("uOutlineColor", glm::vec4(toon.outlineColor, toon.outlineLightingMix));
    const float halfHeight = camera.viewHeightAt(camera.target) / 2 / (camera.orthographic ? 1 : camera.distance);
    program.set("uOutlineWidth", glm::vec2(toon.outlineWidth, toon.outlineScreenWidth * halfHeight));
}

void setMaterial(Program& program, const Material& material) {
    program.set("uBaseColor", material.baseColor);
    program.set("uMetallicRoughness", glm::vec2(material.metallic, material.roughness));
    program.set("uEmissive", material.emissive);
    program.set("uNormalScale", material.normalScale);
    program.set("uOcclusionStrength", material.occlusionStrength);
    program.set("uAlphaCutoff", material.alphaMode == AlphaMode::mask ? material.alphaCutoff : 0.5F);
    program.set("uIsOpaque", material.alphaMode == AlphaMode::opaque ? 1.F : 0.F);
    program.set("uOpacityChannels",
                material.texture(TextureRole::opacity).readsAlpha ? glm::vec2(0, 1) : glm::vec2(1, 0));
    program.set("uShownUvSet", std::min(material.texture(TextureRole::baseColor).uvSet, mostDrawnUvSets - 1));
}

} // namespace

bool transmits(const Material& material) {
    return material.layers.transmission > 0 && !material.unlit && !material.isToon;
}

unsigned surfaceFeatures(unsigned own, const Primitive& primitive, const Material& material, const Studio& studio) {
    unsigned maps = 0;
    for (const TextureRole role : allTextureRoles)
        if (material.has(role) && (!primitive.uvSets.empty() || role == TextureRole::matcap))
            maps |= givesBaseColor(role) ? feature::baseColorMap : feature::otherMaps;
    own &= maps | ~(feature::baseColorMap | feature::otherMaps);
    if (!material.has(TextureRole::normal) && !material.has(TextureRole::clearcoatNormal) &&
        material.layers.anisotropy == 0)
        own &= ~feature::tangents;
    if (material.isToon) own &= ~feature::colors;
    if (material.alphaMode == AlphaMode::mask) own |= feature::alphaMask;
    if ((material.unlit && !material.isToon) ||
        (primitive.topology != Topology::triangles && primitive.normals.empty()))
        own |= feature::unlit;
    switch (studio.look.surface) {
    case SurfaceView::shaded: break;
    case SurfaceView::baseColor: return own | feature::unlit;
    case SurfaceView::normals: return own | feature::showNormals;
    case SurfaceView::uvs: return own | feature::showUvs;
    case SurfaceView::influences: return own | feature::showInfluences;
    case SurfaceView::roughness:
    case SurfaceView::metallic:
    case SurfaceView::occlusion: return own | feature::showFactor;
    case SurfaceView::alpha: return (own | feature::showFactor) & ~feature::alphaMask;
    }
    return own;
}

Program& useMeshProgram(Programs& programs, GpuModels& models, unsigned features, const ModelPtr& model,
                        const Primitive& primitive, const Studio& studio, const Material* material) {
    const Material& shown = material ? *material : model->materialOf(primitive);
    const GpuPrimitive& gpu = models.primitive(model, primitive);
    std::vector<TextureRole> maps = drawnMaps(*model, primitive, shown);
    std::erase_if(maps, [&](TextureRole role) {
        return (features & (givesBaseColor(role) ? feature::baseColorMap : feature::otherMaps)) == 0;
    });
    const bool isLit = (features & notLit) == 0;
    const bool reflects = isLit && !shown.isToon && studio.reflections && (studio.panorama || showsReflections(shown));
    std::string defines = mapDefines(shown, maps) + studio.outputDefines();
    if (reflects) defines += reflectionDefines(shown.layers, studio);
    if (isLit && shown.isToon) defines += "#define TOON\n";

    Program& program = programs.use("mesh", features, defines);
    studio.apply(program);
    setMaterial(program, shown);
    bindMaps(program, models, *model, shown, maps, studio);
    if (shown.isToon) setToon(program, shown.toon, studio.view.camera());
    if (reflects) {
        setLayers(program, shown.layers);
        studio.reflections->bindEnvironment(program, studio);
        studio.reflections->bindBrdfTable(program);
    }
    const bool blends = shown.alphaMode == AlphaMode::blend && studio.look.surface <= SurfaceView::baseColor;
    program.set("uLeastAlpha", blends ? 0.F : 1.F);
    gpu.bind();
    program.set("uFrameData", unit::frameData);
    program.set("uVertexData", unit::vertexData);
    program.set("uVertexCount", static_cast<int>(primitive.positions.size()));
    program.set("uExtraTexelsPerVertex", gpu.extraTexelsPerVertex());
    program.set("uHasUvs", primitive.uvSets.empty() ? 0.F : 1.F);
    program.set("uInfluenceColors", influenceColors);
    program.set("uShownFactor", static_cast<int>(studio.look.surface) - static_cast<int>(SurfaceView::roughness));
    return program;
}

void drawPrimitive(const Primitive& primitive, bool culled, bool mirrored, int instances) {
    constexpr std::array modes = {GL_POINTS, GL_LINES, GL_TRIANGLES};
    (culled ? glEnable : glDisable)(GL_CULL_FACE);
    glFrontFace(mirrored ? GL_CW : GL_CCW);
    glDrawElementsInstanced(modes[static_cast<int>(primitive.topology)], static_cast<GLsizei>(primitive.indices.size()),
                            GL_UNSIGNED_INT, nullptr, instances);
}

} // namespace rigscope
