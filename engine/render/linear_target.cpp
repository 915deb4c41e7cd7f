#include "engine/render/linear_target.h"

#include <glm/gtc/color_space.hpp>

namespace rigscope {

LinearTarget::LinearTarget(glm::ivec2 size, int samples) : size_(size), samples_(samples) {
    constexpr std::array<GLenum, 3> formats = {GL_RGBA16F, GL_R8, GL_DEPTH_COMPONENT24};
    constexpr std::array<GLenum, 3> places = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1, GL_DEPTH_ATTACHMENT};
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    glActiveTexture(GL_TEXTURE0 + unit::linearTarget);
    for (std::size_t index = 0; index < formats.size(); ++index) {
        glBindTexture(textureTarget(), attachments_[index].name());
        if (samples > 1) {
            glTexImage2DMultisample(textureTarget(), samples, formats[index], size.x, size.y, GL_TRUE);
        } else {
            glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(formats[index]), size.x, size.y, 0,
                         places[index] == GL_DEPTH_ATTACHMENT ? GL_DEPTH_COMPONENT : GL_RGBA, GL_FLOAT, nullptr);
            gl::setFilters(GL_TEXTURE_2D, GL_LINEAR);
        }
        glFramebufferTexture2D(GL_FRAMEBUFFER, places[index], textureTarget(), attachments_[index].name(), 0);
    }
    glDrawBuffers(2, places.data());
    gl::requireCompleteFramebuffer(size);
}

void LinearTarget::begin(const glm::vec4& background) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    glViewport(0, 0, size_.x, size_.y);
    const std::array colors = {glm::convertSRGBToLinear(background), glm::vec4(0)};
    for (int index = 0; index < 2; ++index) glClearBufferfv(GL_COLOR, index, &colors[index].r);
    glClear(GL_DEPTH_BUFFER_BIT);
}

void LinearTarget::drawWith(Programs& programs, const std::string& defines) {
    Program& program = programs.use("resolve", 0, fmt::format("{}#define SAMPLES {}\n", defines, samples_));
    for (int index = 0; const char* name : {"uLight", "uMapped", "uDepth"}) {
        glActiveTexture(GL_TEXTURE0 + unit::linearTarget + index);
        glBindTexture(textureTarget(), attachments_[index].name());
        program.set(name, unit::linearTarget + index++);
    }
    glDepthFunc(GL_ALWAYS);
    glBindVertexArray(noAttributes_.name());
    glDrawArrays(GL_TRIANGLES, 0, 3);
    gl::resetState();
}

void LinearTarget::keepForRefraction(Programs& programs, const Studio& studio) {
    glBindFramebuffer(GL_FRAMEBUFFER, behindFramebuffer_.name());
    glActiveTexture(GL_TEXTURE0 + unit::behind);
    if (!behind_) {
        glBindTexture(GL_TEXTURE_2D, behind_.emplace().name());
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16F, size_.x, size_.y, 0, GL_RGBA, GL_FLOAT, nullptr);
        gl::setFilters(GL_TEXTURE_2D, GL_LINEAR_MIPMAP_LINEAR);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, behind_->name(), 0);
    }
    const GLuint behind = behind_->name();
    drawWith(programs, studio.outputDefines() + "#define FOR_REFRACTION\n");
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    glActiveTexture(GL_TEXTURE0 + unit::behind);
    glBindTexture(GL_TEXTURE_2D, behind);
    glGenerateMipmap(GL_TEXTURE_2D);
}

void LinearTarget::resolve(Programs& programs, const Studio& studio) {
    drawWith(programs, studio.outputDefines());
}

} // namespace rigscope
