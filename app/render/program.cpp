#include "app/render/program.hpp"

#include "app/platform/embedded.hpp"
#include "app/platform/offscreen_context.hpp"

#include <fmt/format.h>

#include <array>

namespace pushback {
namespace {

std::string shader_text(const char* name) {
    return name == nullptr ? "" : std::string(embedded_file(std::string("shaders/") + name));
}

/// Returns the compiler's messages.
std::string attach_shader(GLuint program, GLenum stage, const std::string& body) {
    const std::string text = shader_preamble() + body;
    const char* start = text.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &start, nullptr);
    glCompileShader(shader);
    std::array<char, 2048> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return log.data();
}

} // namespace

ShaderProgram::ShaderProgram(const Sources& sources) : id_(glCreateProgram()) {
    std::string messages = attach_shader(id_, GL_VERTEX_SHADER,
                                         shader_text(sources.vertex_library) + shader_text(sources.vertex));
    messages += attach_shader(id_, GL_FRAGMENT_SHADER,
                              shader_text(sources.fragment_library) + shader_text(sources.fragment));
    glLinkProgram(id_);
    GLint linked = 0;
    glGetProgramiv(id_, GL_LINK_STATUS, &linked);
    if (linked != 0) return;
    std::array<char, 2048> log{};
    glGetProgramInfoLog(id_, log.size(), nullptr, log.data());
    glDeleteProgram(id_);
    throw GraphicsError(fmt::format("The graphics driver refused the shader {}: {}{}\n{}", sources.fragment,
                                    messages, log.data(), opengl_advice()));
}

ShaderProgram::~ShaderProgram() {
    glDeleteProgram(id_);
}

void ShaderProgram::use() const {
    glUseProgram(id_);
}

void ShaderProgram::set(const char* name, double value) const {
    glUniform1f(glGetUniformLocation(id_, name), static_cast<float>(value));
}

void ShaderProgram::set(const char* name, const Vec2& value) const {
    glUniform2f(glGetUniformLocation(id_, name), static_cast<float>(value.x), static_cast<float>(value.y));
}

void ShaderProgram::set(const char* name, const Vec3& value) const {
    const glm::vec3 single(value);
    glUniform3f(glGetUniformLocation(id_, name), single.x, single.y, single.z);
}

void ShaderProgram::set(const char* name, const Vec3& value, double fourth) const {
    const glm::vec3 single(value);
    glUniform4f(glGetUniformLocation(id_, name), single.x, single.y, single.z, static_cast<float>(fourth));
}

void ShaderProgram::set(const char* name, const Color& value) const {
    glUniform3f(glGetUniformLocation(id_, name), value.r, value.g, value.b);
}

void ShaderProgram::set(const char* name, const glm::mat4& value) const {
    glUniformMatrix4fv(glGetUniformLocation(id_, name), 1, GL_FALSE, &value[0].x);
}

GlObject::GlObject(Kind kind) : kind_(kind) {
    (kind == Kind::buffer    ? glGenBuffers
     : kind == Kind::texture ? glGenTextures
                             : glGenVertexArrays)(1, &id_);
}

GlObject::~GlObject() {
    (kind_ == Kind::buffer    ? glDeleteBuffers
     : kind_ == Kind::texture ? glDeleteTextures
                              : glDeleteVertexArrays)(1, &id_);
}

} // namespace pushback
