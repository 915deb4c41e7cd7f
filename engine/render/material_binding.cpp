#include "engine/render/material_binding.h"

namespace rigscope {
namespace {

constexpr std::array mapNames = {"uBaseColorMap", "uNormalMap", "uMetallicRoughnessMap", "uOcclusionMap",
                                 "uEmissiveMap"};
constexpr std::array uvTransformNames = {"uUvTransform[0]", "uUvTransform[1]", "uUvTransform[2]", "uUvTransform[3]",
                                         "uUvTransform[4]"};

void setMaterial(Program& program, const Material& material) {
    program.set("uBaseColor", material.baseColor);
    program.set("uMetallicRoughness", glm::vec2(material.metallic, material.roughness));
    program.set("uEmissive", material.emissive);
    program.set("uNormalScale", material.normalScale);
    program.set("uOcclusionStrength", material.occlusionStrength);
    program.set("uAlphaCutoff", material.alphaMode == AlphaMode::mask ? material.alphaCutoff : 0.5F);
    program.set("uIsOpaque", material.alphaMode == AlphaMode::opaque ? 1.F : 0.F);
    program.set("uLeastAlpha", material.alphaMode == AlphaMode::blend ? 0.F : 1.F);
}

} // namespace

unsigned surfaceFeatures(unsigned own, const Primitive& primitive, const Material& material, const Studio& studio) {
    if ((own & feature::baseColorMap << static_cast<int>(TextureRole::normal)) == 0) own &= ~feature::tangents;
    if (material.alphaMode == AlphaMode::mask) own |= feature::alphaMask;
    if (material.unlit || (primitive.topology != Topology::triangles && primitive.normals.empty()))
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
                        const Primitive& primitive, const Studio& studio) {
    const Material& material = model->materialOf(primitive);
    const GpuPrimitive& gpu = models.primitive(model, primitive);
    Program& program = programs.use("mesh", features);
    studio.apply(program);
    setMaterial(program, material);
    gpu.bind();
    program.set("uFrameData", unit::frameData);
    program.set("uVertexData", unit::vertexData);
    program.set("uVertexCount", static_cast<int>(primitive.positions.size()));
    program.set("uExtraTexelsPerVertex", gpu.extraTexelsPerVertex());
    program.set("uHasUvs", primitive.uvSets.empty() ? 0.F : 1.F);
    program.set("uInfluenceColors", influenceColors);
    program.set("uShownFactor", static_cast<int>(studio.look.surface) - static_cast<int>(SurfaceView::roughness));
    for (int role = 0; role < textureRoleCount; ++role) {
        if ((features & feature::baseColorMap << role) == 0) continue;
        const Texture& texture = material.textures[role];
        models.bindTexture(*model, texture, static_cast<TextureRole>(role), studio.quality != Quality::low);
        program.set(mapNames[role], role);
        program.set(uvTransformNames[role], texture.uvTransform);
    }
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
