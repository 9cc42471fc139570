// OpenGL 3.3, or WebGL 2 in a browser. The renderer keeps to what both have, and to what is declared here.
#pragma once

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#include <glad/gl.h>
#endif

#include <span>

namespace pushback {

/// What every shader begins with.
const char* shader_preamble();
/// Whether the functions have been loaded from a context that is new enough.
bool opengl_loaded();
/// Draws ranges of the bound buffer of 32-bit indices, in one call where the system can.
void draw_triangle_ranges(std::span<const GLsizei> counts, std::span<const void* const> starts);

} // namespace pushback
