#pragma once

#include <epoxy/gl.h>
#include <glm/glm.hpp>

#include <cstdint>
#include <functional>
#include <span>
#include <stdexcept>
#include <utility>

/// Owners of OpenGL objects. Private to engine/render: libepoxy and Qt's OpenGL headers exclude each other.
namespace rigscope::gl {

/// Thrown when the driver cannot do what a frame needs. Renderer turns it into an error.
class Failure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

enum class Kind : std::uint8_t { buffer, texture, sampler, vertexArray, framebuffer, renderbuffer, query, program };

[[nodiscard]] GLuint create(Kind kind);
void destroy(Kind kind, GLuint name);
[[nodiscard]] int liveObjects();

template <Kind kind>
class Object {
public:
    Object() : name_(create(kind)) {}
    Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)) {}

    Object& operator=(Object&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }

    ~Object() { destroy(kind, name_); }

    [[nodiscard]] GLuint name() const { return name_; }

private:
    GLuint name_;
};

using Buffer = Object<Kind::buffer>;
using Texture = Object<Kind::texture>;
using Sampler = Object<Kind::sampler>;
using VertexArray = Object<Kind::vertexArray>;
using Framebuffer = Object<Kind::framebuffer>;

[[nodiscard]] int limit(GLenum name);

/// The state that every pass starts from: depth test and writes on, blending and culling off.
void resetState();

/// Throws unless the driver can draw to the bound framebuffer, whose size is given for the message.
void requireCompleteFramebuffer(glm::ivec2 size);

/// Blends by source alpha, which leaves an opaque target opaque, and a transparent one premultiplied.
void enableBlending();

/// For the texture that is bound there: linear filtering, and no wrapping.
void setFilters(GLenum target, GLint minFilter);

/// Binds the buffer and replaces its contents.
template <typename Items>
void upload(const Buffer& buffer, GLenum target, const Items& items, GLenum usage = GL_STATIC_DRAW) {
    glBindBuffer(target, buffer.name());
    glBufferData(target, static_cast<GLsizeiptr>(std::span(items).size_bytes()), items.data(), usage);
}

/// Points an attribute at floats in the bound array buffer.
void floatAttribute(int location, int width, std::size_t stride = 0, std::size_t offset = 0);

/// An array of vec4 that shaders read with texelFetch.
class DataTexture {
public:
    void upload(std::span<const glm::vec4> texels, GLenum usage);
    /// Replaces the contents with `count` texels that `write` puts straight into the driver's memory.
    void fill(std::size_t count, const std::function<void(std::span<glm::vec4>)>& write);

    /// Makes room for `count` texels, which transform feedback then writes.
    void capture(std::size_t count);

    void bind(int unit) const;

private:
    void attach() const;

    Buffer buffer_;
    Texture texture_;
};

/// A framebuffer with colour and depth.
class Canvas {
public:
    explicit Canvas(glm::ivec2 size, int samples = 0);

    [[nodiscard]] GLuint framebuffer() const { return framebuffer_.name(); }
    [[nodiscard]] glm::ivec2 size() const { return size_; }

private:
    glm::ivec2 size_;
    Framebuffer framebuffer_;
    Object<Kind::renderbuffer> color_;
    Object<Kind::renderbuffer> depth_;
};

} // namespace rigscope::gl
