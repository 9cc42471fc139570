// The measures behind the 2D hit tests.
#pragma once

#include "pushback/flat.hpp"

namespace pushback {

/// The picture's rectangle at a position, cut to whole pixels.
FlatRect picture_rectangle(const Sprite& sprite, const Vec2& position);

Vec2 centre_of(const FlatRect& rectangle);
Vec2 nearest_in(const FlatRect& rectangle, const Vec2& point);

/// What both cover. It is inside out where they are apart.
FlatRect common_part(const FlatRect& a, const FlatRect& b);
inline bool covers_area(const FlatRect& rectangle) {
    return rectangle.left < rectangle.right && rectangle.top < rectangle.bottom;
}

/// The smallest rectangle that holds both.
FlatRect enclosing(const FlatRect& a, const FlatRect& b);
/// The rectangle between two opposite corners, given in any order.
FlatRect rectangle_between(const Vec2& a, const Vec2& b);

} // namespace pushback
