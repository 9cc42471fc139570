// Pictures as SVG. It needs no OpenGL.
#pragma once

#include "app/diagram/scene/picture.hpp"

namespace pushback {

/// Throws InputError if the picture has a perspective view. `scale` only sets the size that it opens at.
std::string picture_svg(const Picture& picture, double scale = 1);

} // namespace pushback
