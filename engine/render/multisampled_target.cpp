#include "engine/render/multisampled_target.h"

#include <fmt/format.h>

#include <algorithm>

namespace rigscope {

int antialiasingSamples() {
    return std::min({4, gl::limit(GL_MAX_COLOR_TEXTURE_SAMPLES), gl::limit(GL_MAX_DEPTH_TEXTURE_SAMPLES)});
}

MultisampledTarget::MultisampledTarget(glm::ivec2 size) : size_(size) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    glActiveTexture(GL_TEXTURE0 + unit::linearTarget);
    const auto attach = [&](const gl::Texture& texture, GLenum format, GLenum attachment) {
        glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, texture.name());
        glTexImage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, samples_, format, size.x, size.y, GL_TRUE);
        glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D_MULTISAMPLE, texture.name(), 0);
    };
    attach(color_, GL_RGBA8, GL_COLOR_ATTACHMENT0);
    attach(depth_, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
    gl::requireCompleteFramebuffer(size);
}

void MultisampledTarget::resolve(Programs& programs) const {
    gl::resetState();
    glDisable(GL_DEPTH_TEST);
    programs.use("average", 0, fmt::format("#define SAMPLES {}\n", samples_)).set("uSamples", unit::linearTarget);
    glActiveTexture(GL_TEXTURE0 + unit::linearTarget);
    glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, color_.name());
    glBindVertexArray(noAttributes_.name());
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

} // namespace rigscope
