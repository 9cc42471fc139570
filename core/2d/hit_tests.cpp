#include "core/2d/hit_tests.hpp"

#include <algorithm>
#include <cmath>

namespace pushback {

Rect2d picture_rectangle(const Sprite& sprite, const Vec2& position) {
    const double x = std::floor(position.x);
    const double y = std::floor(position.y);
    return {x, y, x + sprite.width, y + sprite.height};
}

Rect2d hit_rectangle(const Sprite& sprite, const Vec2& position) {
    const Rect2d picture = picture_rectangle(sprite, position);
    return {picture.left + sprite.insets.left, picture.top + sprite.insets.top,
            picture.right - sprite.insets.right, picture.bottom - sprite.insets.bottom};
}

bool rectangles_hit(const Rect2d& a, const Rect2d& b) {
    return a.right >= b.left && a.left <= b.right && a.bottom >= b.top && a.top <= b.bottom;
}

bool circles_hit(const Vec2& a, double radius_a, const Vec2& b, double radius_b) {
    const Vec2 between = b - a;
    const double reach = radius_a + radius_b;
    return between.x * between.x + between.y * between.y < reach * reach;
}

bool circle_hits_rectangle(const Vec2& centre, double radius, const Rect2d& rectangle) {
    return circles_hit(centre, radius, nearest_in(rectangle, centre), 0);
}

Vec2 centre_of(const Rect2d& rectangle) {
    return {(rectangle.left + rectangle.right) / 2, (rectangle.top + rectangle.bottom) / 2};
}

Vec2 nearest_in(const Rect2d& rectangle, const Vec2& point) {
    return {std::max(rectangle.left, std::min(point.x, rectangle.right)),
            std::max(rectangle.top, std::min(point.y, rectangle.bottom))};
}

Rect2d common_part(const Rect2d& a, const Rect2d& b) {
    return {std::max(a.left, b.left), std::max(a.top, b.top), std::min(a.right, b.right),
            std::min(a.bottom, b.bottom)};
}

Rect2d enclosing(const Rect2d& a, const Rect2d& b) {
    return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right),
            std::max(a.bottom, b.bottom)};
}

Rect2d rectangle_between(const Vec2& a, const Vec2& b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.x, b.x), std::max(a.y, b.y)};
}

} // namespace pushback
