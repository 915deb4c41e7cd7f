#include "engine/render/gpu_lighting.h"

#include "engine/render/brdf_table.h"
#include "engine/render/lights.h"

namespace rigscope {

void GpuLighting::bindEnvironment(Program& program, const Studio& studio) {
    const std::shared_ptr<const Environment> environment =
        studio.panorama ? studio.panorama : environmentOf(studio.look.lighting);
    glActiveTexture(GL_TEXTURE0 + unit::environment);
    if (!cube_ || uploaded_.lock() != environment) {
        glBindTexture(GL_TEXTURE_CUBE_MAP, cube_.emplace().name());
        for (int level = 0; const auto& [side, texels] : environment->levels()) {
            // Full floats, since a sun can be brighter than half floats go.
            for (std::size_t face = 0; face < 6; ++face)
                glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, level, GL_RGB32F, side, side, 0, GL_RGB, GL_FLOAT,
                             &texels[face * side * side]);
            ++level;
        }
        gl::setFilters(GL_TEXTURE_CUBE_MAP, GL_LINEAR_MIPMAP_LINEAR);
        glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MAX_LEVEL, Environment::levelCount - 1);
        uploaded_ = environment;
    }
    glBindTexture(GL_TEXTURE_CUBE_MAP, cube_->name());
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    program.set("uEnvironment", unit::environment);
    program.set("uToEnvironment", glm::transpose(studio.lightAxes));
    program.set("uEnvironmentSide", static_cast<float>(environment->levels()[0].side));
}

void GpuLighting::bindBrdfTable(Program& program) {
    glActiveTexture(GL_TEXTURE0 + unit::brdfTable);
    if (!table_) {
        glBindTexture(GL_TEXTURE_2D, table_.emplace().name());
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB32F, brdfTableSide, brdfTableSide, 0, GL_RGB, GL_FLOAT,
                     brdfTable().data());
        gl::setFilters(GL_TEXTURE_2D, GL_LINEAR);
    }
    glBindTexture(GL_TEXTURE_2D, table_->name());
    program.set("uBrdfTable", unit::brdfTable);
}

void GpuLighting::drawBackdrop(Programs& programs, const Studio& studio) {
    Program& program = programs.use("backdrop", 0, studio.outputDefines());
    studio.apply(program);
    bindEnvironment(program, studio);
    const Camera& camera = studio.view.camera();
    const float halfHeight = camera.viewHeightAt(camera.target) / camera.distance / 2;
    const glm::mat3 axes = camera.axes();
    program.set("uClipToDirection", glm::mat3(axes[0] * halfHeight * studio.view.size().x / studio.view.size().y,
                                              axes[1] * halfHeight, -axes[2]));
    glBindVertexArray(noAttributes_.name());
    glDrawArrays(GL_TRIANGLES, 0, 3);
    gl::resetState();
}

} // namespace rigscope
