// A linked shader program, and OpenGL objects that free themselves.
#pragma once

#include "app/diagram/model/diagram.hpp"
#include "app/platform/opengl.hpp"

#include <glm/ext/matrix_float4x4.hpp>

namespace pushback {

class ShaderProgram {
public:
    /// Each is the name of a file in shaders/. A library goes before its stage's shader.
    struct Sources {
        const char* vertex = nullptr;
        const char* fragment = nullptr;
        const char* vertex_library = nullptr;
        const char* fragment_library = nullptr;
    };

    /// Throws GraphicsError.
    explicit ShaderProgram(const Sources& sources);
    ~ShaderProgram();
    ShaderProgram(const ShaderProgram&) = delete;
    ShaderProgram& operator=(const ShaderProgram&) = delete;

    void use() const;
    /// For the program in use.
    void set(const char* name, double value) const;
    void set(const char* name, const Vec2& value) const;
    void set(const char* name, const Vec3& value) const;
    void set(const char* name, const Vec3& value, double fourth) const;
    void set(const char* name, const Color& value) const;
    void set(const char* name, const glm::mat4& value) const;

private:
    GLuint id_;
};

class GlObject {
public:
    enum class Kind : std::uint8_t { buffer, texture, vertex_array };

    explicit GlObject(Kind kind);
    ~GlObject();
    GlObject(const GlObject&) = delete;
    GlObject& operator=(const GlObject&) = delete;

    operator GLuint() const { return id_; }

private:
    Kind kind_;
    GLuint id_ = 0;
};

/// OpenGL takes offsets into buffers as pointers.
inline const void* buffer_offset(std::size_t bytes) {
    return reinterpret_cast<const void*>(bytes); // NOLINT(performance-no-int-to-ptr)
}

} // namespace pushback
