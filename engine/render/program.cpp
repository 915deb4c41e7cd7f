#include "engine/render/program.h"

#include "engine/render/embedded.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace rigscope {

namespace {

constexpr std::array featureNames = {"SKINNED",
                                     "EXTRA_INFLUENCES",
                                     "MORPHS",
                                     "NORMALS",
                                     "TANGENTS",
                                     "COLORS",
                                     "COLOR_MAPS",
                                     "OTHER_MAPS",
                                     "OUTLINE",
                                     "DUAL_QUATERNIONS",
                                     "ALPHA_TO_COVERAGE",
                                     "ALPHA_MASK",
                                     "UNLIT",
                                     "HEAT",
                                     "HIGHLIGHT",
                                     "SHADOWS",
                                     "SOFT_SHADOWS",
                                     "GHOST",
                                     "PLAIN",
                                     "TWO_INFLUENCES",
                                     "CROWD",
                                     "SKINNED_ON_CPU",
                                     "SHOW_NORMALS",
                                     "SHOW_UVS",
                                     "SHOW_INFLUENCES",
                                     "LIT_VERTICES",
                                     "SHOW_FACTOR"};

/// The file with its #include lines, which GLSL lacks, replaced by the files that they name.
std::string shaderSource(std::string_view name) {
    const auto file = std::ranges::find(embeddedShaders(), name, &EmbeddedFile::name);
    if (file == embeddedShaders().end()) throw gl::Failure(fmt::format("there is no shader {}", name));
    constexpr std::string_view directive = "#include \"";
    std::string source(file->bytes);
    for (std::size_t at = source.find(directive); at != std::string::npos; at = source.find(directive)) {
        const std::size_t start = at + directive.size();
        const std::size_t end = source.find('"', start);
        source.replace(at, end + 1 - at, shaderSource(source.substr(start, end - start)));
    }
    return source;
}

void attachShader(GLuint program, GLenum stage, const std::string& name, unsigned features,
                  const std::string& defines) {
    std::string source = "#version 330 core\n" + defines;
    for (std::size_t bit = 0; bit < featureNames.size(); ++bit)
        if ((features >> bit & 1) != 0) source += fmt::format("#define {}\n", featureNames[bit]);
    source += shaderSource(name);
    const GLuint shader = glCreateShader(stage);
    const char* text = source.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    std::array<char, 2048> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glAttachShader(program, shader);
    glDeleteShader(shader);
    if (compiled == 0) throw gl::Failure(fmt::format("the graphics driver cannot compile {}: {}", name, log.data()));
}

} // namespace

Program::Program(std::string_view name, unsigned features, const std::string& defines,
                 std::span<const char* const> captured) {
    attachShader(program_.name(), GL_VERTEX_SHADER, fmt::format("{}.vert", name), features, defines);
    attachShader(program_.name(), GL_FRAGMENT_SHADER, fmt::format("{}.frag", name), features, defines);
    if (!captured.empty())
        glTransformFeedbackVaryings(program_.name(), static_cast<GLsizei>(captured.size()), captured.data(),
                                    GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program_.name());
    GLint linked = 0;
    glGetProgramiv(program_.name(), GL_LINK_STATUS, &linked);
    if (linked != 0) return;
    std::array<char, 2048> log{};
    glGetProgramInfoLog(program_.name(), log.size(), nullptr, log.data());
    throw gl::Failure(fmt::format("the graphics driver cannot link the {} shaders: {}", name, log.data()));
}

GLint Program::location(const char* name) {
    const auto [entry, isNew] = locations_.try_emplace(name);
    if (isNew) entry->second = glGetUniformLocation(program_.name(), name);
    return entry->second;
}

Program& Programs::use(std::string_view name, unsigned features, const std::string& defines) {
    Program& program =
        programs_.try_emplace({std::string(name), features, defines}, name, features, defines).first->second;
    program.use();
    return program;
}

} // namespace rigscope
