// The page's one WebGL context serves the window and the pictures alike, since there is only one thread.
#include "app/platform/opengl.hpp"

#include "app/platform/offscreen_context.hpp"

#include <emscripten/html5_webgl.h>
#include <webgl/webgl1_ext.h>

namespace pushback {

const char* shader_preamble() {
    return "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp sampler2D;\n";
}

bool opengl_loaded() {
    return emscripten_webgl_get_current_context() != 0;
}

void draw_triangle_ranges(std::span<const GLsizei> counts, std::span<const void* const> starts) {
    static const bool together =
        emscripten_webgl_enable_WEBGL_multi_draw(emscripten_webgl_get_current_context());
    if (together) {
        glMultiDrawElementsWEBGL(GL_TRIANGLES, counts.data(), GL_UNSIGNED_INT, starts.data(),
                                 static_cast<GLsizei>(counts.size()));
        return;
    }
    for (std::size_t i = 0; i < counts.size(); ++i)
        glDrawElements(GL_TRIANGLES, counts[i], GL_UNSIGNED_INT, starts[i]);
}

const char* opengl_advice() {
    return "Pushback needs WebGL 2. Turn on graphics acceleration in the browser's settings, or try another "
           "browser.";
}

OffscreenContext::OffscreenContext(bool /*software*/) {
    if (!opengl_loaded()) throw GraphicsError(opengl_advice());
}

OffscreenContext::~OffscreenContext() = default;

void OffscreenContext::use(const std::function<void()>& work) const {
    work();
}

} // namespace pushback
