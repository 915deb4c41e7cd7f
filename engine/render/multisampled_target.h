#pragma once

#include "engine/render/program.h"

namespace rigscope {

/// How many samples an anti-aliased pixel gets from this driver.
[[nodiscard]] int antialiasingSamples();

/// An anti-aliased framebuffer of sRGB colours, with depth.
class MultisampledTarget {
public:
    explicit MultisampledTarget(glm::ivec2 size);

    [[nodiscard]] GLuint framebuffer() const { return framebuffer_.name(); }
    [[nodiscard]] glm::ivec2 size() const { return size_; }

    /// Writes the colours to the framebuffer that is bound, which must have the same size. A blit would do the same,
    /// but Mesa's software driver compiles that anew at every start, while it caches a shader of ours.
    void resolve(Programs& programs) const;

private:
    glm::ivec2 size_;
    int samples_ = antialiasingSamples();
    gl::Framebuffer framebuffer_;
    gl::Texture color_;
    gl::Texture depth_;
    gl::VertexArray noAttributes_;
};

} // namespace rigscope
