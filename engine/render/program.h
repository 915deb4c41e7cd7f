#pragma once

#include "engine/render/gl.h"

#include <map>
#include <string>
#include <string_view>

namespace rigscope {

/// Variants of a shader. Each is a #define of the same name in capitals; see program.cpp.
namespace feature {

constexpr unsigned skinned = 1U << 0;
constexpr unsigned extraInfluences = 1U << 1;
constexpr unsigned morphs = 1U << 2;
constexpr unsigned normals = 1U << 3;
constexpr unsigned tangents = 1U << 4;
constexpr unsigned colors = 1U << 5;
constexpr unsigned baseColorMap = 1U << 6; ///< With an opacity map, if the material has one.
constexpr unsigned otherMaps = 1U << 7;
constexpr unsigned outline = 1U << 8;
constexpr unsigned dualQuaternions = 1U << 9;
constexpr unsigned alphaToCoverage = 1U << 10;
constexpr unsigned alphaMask = 1U << 11;
constexpr unsigned unlit = 1U << 12;
constexpr unsigned heat = 1U << 13;
constexpr unsigned highlight = 1U << 14;
constexpr unsigned shadows = 1U << 15;
constexpr unsigned softShadows = 1U << 16;
constexpr unsigned ghost = 1U << 17;
constexpr unsigned plain = 1U << 18;

constexpr unsigned twoInfluences = 1U << 19;
constexpr unsigned crowd = 1U << 20;
constexpr unsigned skinnedOnCpu = 1U << 21;
constexpr unsigned showNormals = 1U << 22;
constexpr unsigned showUvs = 1U << 23;
constexpr unsigned showInfluences = 1U << 24;
constexpr unsigned litVertices = 1U << 25;
constexpr unsigned showFactor = 1U << 26;

constexpr unsigned skinning = skinned | twoInfluences | extraInfluences | dualQuaternions;
constexpr unsigned deformation = skinning | morphs;

} // namespace feature

/// Texture units.
namespace unit {

constexpr int shadowMap = 5;
constexpr int frameData = 6;
constexpr int vertexData = 7;
constexpr int morphData = 8;
constexpr int environment = 9;
constexpr int brdfTable = 10;
constexpr int behind = 11;
constexpr int linearTarget = 12; ///< And the two after it.

/// That of a material's first map, its second, and so on.
constexpr int ofMap(int slot) {
    return slot < shadowMap ? slot : slot + 10;
}

} // namespace unit

class Program {
public:
    /// Compiles shaders/NAME.vert and shaders/NAME.frag, after the lines in `defines`. Transform feedback keeps the
    /// outputs named in `captured`.
    Program(std::string_view name, unsigned features, const std::string& defines = {},
            std::span<const char* const> captured = {});

    void use() const { glUseProgram(program_.name()); }

    /// The program must be in use. `name` must be a literal: locations are remembered by its address.
    void set(const char* name, int value) { glUniform1i(location(name), value); }
    void set(const char* name, float value) { glUniform1f(location(name), value); }
    void set(const char* name, const glm::vec2& value) { glUniform2fv(location(name), 1, &value.x); }
    void set(const char* name, const glm::vec3& value) { glUniform3fv(location(name), 1, &value.x); }
    void set(const char* name, const glm::vec4& value) { glUniform4fv(location(name), 1, &value.x); }
    void set(const char* name, const glm::mat3& value) { glUniformMatrix3fv(location(name), 1, GL_FALSE, &value[0].x); }
    void set(const char* name, const glm::mat4& value) { glUniformMatrix4fv(location(name), 1, GL_FALSE, &value[0].x); }

    void set(const char* name, std::span<const glm::vec4> values) {
        glUniform4fv(location(name), static_cast<GLsizei>(values.size()), &values[0].x);
    }

    void set(const char* name, std::span<const glm::mat3> values) {
        glUniformMatrix3fv(location(name), static_cast<GLsizei>(values.size()), GL_FALSE, &values[0][0].x);
    }

    void set(const char* name, std::span<const int> values) {
        glUniform1iv(location(name), static_cast<GLsizei>(values.size()), values.data());
    }

private:
    GLint location(const char* name);

    gl::Object<gl::Kind::program> program_;
    std::map<const char*, GLint> locations_;
};

/// Compiles each variant when it is first used, so a plain model never pays for normal maps or morphs.
class Programs {
public:
    Program& use(std::string_view name, unsigned features = 0, const std::string& defines = {});

private:
    std::map<std::tuple<std::string, unsigned, std::string>, Program> programs_;
};

} // namespace rigscope
