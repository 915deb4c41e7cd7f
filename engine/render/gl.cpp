#include "engine/render/gl.h"

#include <fmt/format.h>

#include <atomic>

namespace rigscope::gl {
namespace {

std::atomic<int>& objectCount() {
    static std::atomic<int> count = 0;
    return count;
}

} // namespace

GLuint create(Kind kind) {
    GLuint name = 0;
    switch (kind) {
    case Kind::buffer: glGenBuffers(1, &name); break;
    case Kind::texture: glGenTextures(1, &name); break;
    case Kind::sampler: glGenSamplers(1, &name); break;
    case Kind::vertexArray: glGenVertexArrays(1, &name); break;
    case Kind::framebuffer: glGenFramebuffers(1, &name); break;
    case Kind::renderbuffer: glGenRenderbuffers(1, &name); break;
    case Kind::query: glGenQueries(1, &name); break;
    case Kind::program: name = glCreateProgram(); break;
    }
    if (name != 0) ++objectCount();
    return name;
}

void destroy(Kind kind, GLuint name) {
    if (name == 0) return;
    --objectCount();
    switch (kind) {
    case Kind::buffer: glDeleteBuffers(1, &name); break;
    case Kind::texture: glDeleteTextures(1, &name); break;
    case Kind::sampler: glDeleteSamplers(1, &name); break;
    case Kind::vertexArray: glDeleteVertexArrays(1, &name); break;
    case Kind::framebuffer: glDeleteFramebuffers(1, &name); break;
    case Kind::renderbuffer: glDeleteRenderbuffers(1, &name); break;
    case Kind::query: glDeleteQueries(1, &name); break;
    case Kind::program: glDeleteProgram(name); break;
    }
}

int liveObjects() {
    return objectCount();
}

int limit(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

void resetState() {
    for (const GLenum feature :
         {GL_BLEND, GL_CULL_FACE, GL_SCISSOR_TEST, GL_STENCIL_TEST, GL_POLYGON_OFFSET_FILL, GL_POLYGON_OFFSET_LINE,
          GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_ALPHA_TO_ONE, GL_PROGRAM_POINT_SIZE})
        glDisable(feature);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glFrontFace(GL_CCW);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    glBindVertexArray(0);
    glActiveTexture(GL_TEXTURE0);
    glBindSampler(0, 0);
}

void enableBlending() {
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

void setFilters(GLenum target, GLint minFilter) {
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, minFilter);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T}) glTexParameteri(target, wrap, GL_CLAMP_TO_EDGE);
}

void floatAttribute(int location, int width, std::size_t stride, std::size_t offset) {
    glEnableVertexAttribArray(location);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
    const auto* start = reinterpret_cast<const void*>(offset);
    glVertexAttribPointer(location, width, GL_FLOAT, GL_FALSE, static_cast<GLsizei>(stride), start);
}

void DataTexture::upload(std::span<const glm::vec4> texels, GLenum usage) {
    if (const int most = limit(GL_MAX_TEXTURE_BUFFER_SIZE); std::ssize(texels) > most)
        throw Failure(fmt::format("the joints or morph targets need {} texels, but the graphics driver allows {}",
                                  texels.size(), most));
    gl::upload(buffer_, GL_TEXTURE_BUFFER, texels, usage);
    attach();
}

void DataTexture::fill(std::size_t count, const std::function<void(std::span<glm::vec4>)>& write) {
    const auto bytes = static_cast<GLsizeiptr>(count * sizeof(glm::vec4));
    glBindBuffer(GL_TEXTURE_BUFFER, buffer_.name());
    glBufferData(GL_TEXTURE_BUFFER, bytes, nullptr, GL_STREAM_DRAW);
    void* memory = glMapBufferRange(GL_TEXTURE_BUFFER, 0, bytes, GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
    if (!memory) throw Failure("the graphics driver ran out of memory");
    write({static_cast<glm::vec4*>(memory), count});
    if (glUnmapBuffer(GL_TEXTURE_BUFFER) == GL_FALSE) throw Failure("the graphics driver lost a buffer");
    attach();
}

void DataTexture::capture(std::size_t count) {
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer_.name());
    glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, static_cast<GLsizeiptr>(count * sizeof(glm::vec4)), nullptr,
                 GL_STREAM_COPY);
    attach();
}

void DataTexture::attach() const {
    glBindTexture(GL_TEXTURE_BUFFER, texture_.name());
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, buffer_.name());
}

void DataTexture::bind(int unit) const {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_BUFFER, texture_.name());
}

void requireCompleteFramebuffer(glm::ivec2 size) {
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        throw Failure(fmt::format("the graphics driver cannot make a picture of {} by {} pixels", size.x, size.y));
}

Canvas::Canvas(glm::ivec2 size, int samples) : size_(size) {
    if (const int most = limit(GL_MAX_RENDERBUFFER_SIZE); size.x > most || size.y > most)
        throw Failure(fmt::format("the graphics driver draws at most {} pixels a side", most));
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    const auto attach = [&](GLuint renderbuffer, GLenum format, GLenum attachment) {
        glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.x, size.y);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
    };
    attach(color_.name(), GL_RGBA8, GL_COLOR_ATTACHMENT0);
    attach(depth_.name(), GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
    requireCompleteFramebuffer(size);
}

} // namespace rigscope::gl
