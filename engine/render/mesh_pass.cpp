#include "engine/render/mesh_pass.h"

#include "engine/render/material_binding.h"
#include "engine/render/triangle_order.h"
#include "engine/view/colors.h"

#include <algorithm>

namespace rigscope {
namespace {

/// What a pass needs that only cuts the surface out by its alpha. MToon ignores vertex colours.
unsigned cutoutFeatures(const DrawItem& item) {
    return feature::alphaMask |
           (item.features & (feature::baseColorMap | (item.material->isToon ? 0 : feature::colors)));
}

void drawElements(const DrawItem& item, bool culled) {
    drawPrimitive(*item.primitive, culled, item.mirrored);
}

} // namespace

Program& MeshPass::prepare(const DrawItem& item, unsigned features, const Studio& studio) {
    Program& program =
        useMeshProgram(programs_, list_.models(), features, item.figure->model, *item.primitive, studio, item.material);
    program.set("uToWorld", item.toWorld);
    program.set("uMeshScale", item.scale);
    program.set("uFirstDualTexel", item.firstDualTexel);
    program.set("uLeastDualShare", item.figure->pose.skinning == Skinning::dualQuaternion ? 1.F : 0.F);
    program.set("uFirstJointTexel", item.firstJointTexel);
    program.set("uFirstMorphTexel", item.firstMorphTexel);
    program.set("uFirstMorphed", item.firstMorphed);
    program.set("uMorphCount", item.morphCount);
    return program;
}

void MeshPass::drawShadowMap(const Studio& studio) {
    glActiveTexture(GL_TEXTURE0 + unit::shadowMap);
    glBindTexture(GL_TEXTURE_2D, shadowMap_.name());
    glBindFramebuffer(GL_FRAMEBUFFER, shadowFramebuffer_.name());
    if (shadowMapSize_ != studio.shadowMapSize()) {
        shadowMapSize_ = studio.shadowMapSize();
        glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, shadowMapSize_, shadowMapSize_, 0, GL_DEPTH_COMPONENT,
                     GL_FLOAT, nullptr);
        gl::setFilters(GL_TEXTURE_2D, GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, shadowMap_.name(), 0);
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
    }
    glViewport(0, 0, shadowMapSize_, shadowMapSize_);
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(2, 4);
    for (const std::vector<DrawItem>* items : {&list_.opaque(), &list_.transparent()})
        for (const DrawItem& item : *items) {
            unsigned features = feature::plain | (item.features & feature::deformation);
            if (item.material->alphaMode != AlphaMode::opaque) features |= cutoutFeatures(item);
            prepare(item, features, studio).set("uWorldToClip", studio.worldToShadowClip);
            drawElements(item, false);
        }
    gl::resetState();
}

void MeshPass::drawShaded(const DrawItem& item, const Studio& studio) {
    const Material& material = *item.material;
    unsigned features = surfaceFeatures(item.features, *item.primitive, material, studio);
    if (studio.quality != Quality::low && !studio.panorama && !material.isToon)
        features |= feature::shadows | (studio.quality == Quality::high ? feature::softShadows : 0);
    const std::shared_ptr<const VertexPaint>& paint = item.figure->paint;
    if (paint)
        features = paint->replacesMaterial() ? (features & (feature::deformation | feature::normals)) | feature::heat
                                             : features | feature::highlight;

    const bool covers = (features & feature::alphaMask) != 0 && studio.quality == Quality::high;
    if (covers) features |= feature::alphaToCoverage;
    for (const GLenum mode : {GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_ALPHA_TO_ONE})
        (covers ? glEnable : glDisable)(mode);

    Program& program = prepare(item, features, studio);
    if (paint) {
        program.set("uTint", colors::withAlpha(colors::wrong, paint->style == VertexPaint::Style::outline ? 0 : 0.7F));
        program.set("uRamp", rampOf(paint->style));
        program.set("uGreysZero", paint->style == VertexPaint::Style::heat ? 1.F : 0.F);
        item.gpu->bindPaint(paint, item.id);
    }
    item.gpu->bindOrder(farToNear(item, studio.view.camera()));
    drawElements(item, !material.doubleSided);
    item.gpu->bindOrder({});
    if (material.isToon && studio.look.surface == SurfaceView::shaded && !paint) drawOutline(item, features, studio);
}

/// The back of the mesh, blown up along its normals.
void MeshPass::drawOutline(const DrawItem& item, unsigned features, const Studio& studio) {
    const Toon& toon = item.material->toon;
    if (toon.outlineWidth + toon.outlineScreenWidth <= 0 || (features & feature::normals) == 0) return;
    prepare(item, features | feature::outline, studio);
    drawPrimitive(*item.primitive, true, !item.mirrored);
}

void MeshPass::drawOpaque(const Studio& studio) {
    for (const DrawItem& item : list_.opaque()) drawShaded(item, studio);
    gl::resetState();
}

void MeshPass::drawGhost(std::span<const DrawItem> items, const Studio& studio) {
    // Depth first, so that only the nearest surface shows and the figure's insides do not.
    for (const bool color : {false, true}) {
        const GLboolean mask = color ? GL_TRUE : GL_FALSE;
        glColorMask(mask, mask, mask, mask);
        for (const DrawItem& item : items) {
            prepare(item, feature::ghost | (item.features & (feature::deformation | feature::normals)), studio)
                .set("uTint", item.figure->ghost.value_or(glm::vec4(1)));
            drawElements(item, !item.material->doubleSided);
        }
    }
}

void MeshPass::drawTransparent(const Studio& studio) {
    gl::enableBlending();
    for (const DrawItem& item : list_.transparent()) {
        // Exporters often call a solid body blended. Its solid parts write depth, or its far side would show through.
        glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
        glDepthMask(GL_TRUE);
        glEnable(GL_POLYGON_OFFSET_FILL);
        glPolygonOffset(1, 4);
        const std::array cutoffs = {0.F, item.material->alphaCutoff, 0.99F};
        prepare(item, feature::plain | (item.features & feature::deformation) | cutoutFeatures(item), studio)
            .set("uAlphaCutoff", cutoffs[static_cast<int>(item.material->alphaMode)]);
        drawElements(item, !item.material->doubleSided);
    }
    gl::resetState();
    gl::enableBlending();
    glDepthMask(GL_FALSE);
    for (const DrawItem& item : list_.transparent()) drawShaded(item, studio);

    gl::resetState();
}

void MeshPass::drawGhosts(const Studio& studio) {
    gl::enableBlending();
    // Pushed back a little, so that a ghost in the character's own pose does not flicker through it.
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(2, 16);
    const std::vector<DrawItem>& ghosts = list_.ghosts();
    for (auto first = ghosts.begin(); first != ghosts.end();) {
        const auto last =
            std::find_if(first, ghosts.end(), [&](const DrawItem& item) { return item.figure != first->figure; });
        drawGhost({first, last}, studio);
        first = last;
    }
    gl::resetState();
}

void MeshPass::drawWireframe(const Studio& studio) {
    gl::enableBlending();
    glDepthMask(GL_FALSE);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    glEnable(GL_POLYGON_OFFSET_LINE);
    glPolygonOffset(-1, -8);
    for (const std::vector<DrawItem>* items : {&list_.opaque(), &list_.transparent()})
        for (const DrawItem& item : *items) {
            prepare(item, feature::plain | (item.features & feature::deformation), studio)
                .set("uTint", glm::vec4(0.04F, 0.05F, 0.07F, 0.6F));
            drawElements(item, !item.material->doubleSided);
        }
    gl::resetState();
}

} // namespace rigscope
