// The measures behind the 2D hit tests.
#pragma once

#include "pushback/2d.hpp"

namespace pushback {

/// The picture's rectangle at a position, cut to whole pixels.
Rect2d picture_rectangle(const Sprite& sprite, const Vec2& position);

Vec2 centre_of(const Rect2d& rectangle);
Vec2 nearest_in(const Rect2d& rectangle, const Vec2& point);

/// What both cover. It is inside out where they are apart.
Rect2d common_part(const Rect2d& a, const Rect2d& b);
inline bool covers_area(const Rect2d& rectangle) {
    return rectangle.left < rectangle.right && rectangle.top < rectangle.bottom;
}

/// The smallest rectangle that holds both.
Rect2d enclosing(const Rect2d& a, const Rect2d& b);
/// The rectangle between two opposite corners, given in any order.
Rect2d rectangle_between(const Vec2& a, const Vec2& b);

} // namespace pushback
