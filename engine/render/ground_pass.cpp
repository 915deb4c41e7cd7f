#include "engine/render/ground_pass.h"

#include "engine/view/colors.h"

namespace rigscope {

void GroundPass::drawPatch(const Bounds& patch, unsigned features, const Ground& ground, const Studio& studio) {
    Program& program = programs_.use("ground", features, studio.drawsLinear ? studio.outputDefines() : "");
    studio.apply(program);
    program.set("uPatch", glm::vec4(patch.min.x, patch.min.z, patch.max.x, patch.max.z));
    program.set("uCenter", ground.center);
    program.set("uRadius", ground.radius);
    program.set("uScroll", ground.scroll);
    program.set("uGroundColor", colorsOf(studio.look.backdrop).ground);
    program.set("uLineColor", colorsOf(studio.look.backdrop).gridLines);
    program.set("uBackground", colorsOf(studio.look.backdrop).background);
    program.set("uCell", std::pow(10.F, std::floor(std::log10(ground.radius / 1.2F))));
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

/// Only where a shadow can fall is the shadow map read, which matters on a software driver.
void GroundPass::drawShadow(const Frame& frame, const Studio& studio) {
    Bounds shaded;
    const glm::vec3 toLight = studio.toLights[0];
    for (const glm::vec3& corner : frame.bounds.corners())
        shaded.add(corner - toLight * (corner.y - frame.ground.center.y) / toLight.y);
    drawPatch(shaded, feature::shadows | (studio.quality == Quality::high ? feature::softShadows : 0), frame.ground,
              studio);
}

void GroundPass::draw(const Frame& frame, const Studio& studio) {
    const Ground& ground = frame.ground;
    gl::enableBlending();
    glDepthMask(GL_FALSE);
    glEnable(GL_CULL_FACE);
    glBindVertexArray(noAttributes_.name());
    drawPatch({ground.center - ground.radius, ground.center + ground.radius}, 0, ground, studio);

    if (!frame.figures.empty()) drawShadow(frame, studio);
    gl::resetState();
}

} // namespace rigscope
