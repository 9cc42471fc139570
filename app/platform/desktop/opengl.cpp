#include "app/platform/opengl.hpp"

namespace pushback {

const char* shader_preamble() {
    return "#version 330 core\n";
}

bool opengl_loaded() {
    return GLAD_GL_VERSION_3_3 != 0;
}

void draw_triangle_ranges(std::span<const GLsizei> counts, std::span<const void* const> starts) {
    glMultiDrawElements(GL_TRIANGLES, counts.data(), GL_UNSIGNED_INT, starts.data(),
                        static_cast<GLsizei>(counts.size()));
}

} // namespace pushback
