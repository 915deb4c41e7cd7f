#pragma once

#include "engine/render/studio.h"

namespace rigscope {

/// A framebuffer of linear light in half floats, in which things blend and refract before they are tone mapped.
class LinearTarget {
public:
    /// `samples` is 1 for no anti-aliasing.
    LinearTarget(glm::ivec2 size, int samples);

    [[nodiscard]] bool is(glm::ivec2 size, int samples) const { return size == size_ && samples == samples_; }

    /// Binds it, and clears it to an sRGB colour.
    void begin(const glm::vec4& background);

    /// Copies what has been drawn, with mipmaps, to unit::behind.
    void keepForRefraction(Programs& programs, const Studio& studio);

    /// Writes the picture in sRGB, and its depth, to the framebuffer that is bound.
    void resolve(Programs& programs, const Studio& studio);

private:
    [[nodiscard]] GLenum textureTarget() const { return samples_ > 1 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D; }
    void drawWith(Programs& programs, const std::string& defines);

    glm::ivec2 size_;
    int samples_;
    gl::Framebuffer framebuffer_;
    std::array<gl::Texture, 3> attachments_; ///< The light, how much of it to tone map, and the depth.
    gl::Framebuffer behindFramebuffer_;
    std::optional<gl::Texture> behind_;
    gl::VertexArray noAttributes_;
};

} // namespace rigscope
