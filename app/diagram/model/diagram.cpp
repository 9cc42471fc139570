#include "app/diagram/model/diagram.hpp"

#include <glm/common.hpp>

#include <cmath>
#include <numbers>

namespace pushback {

Vec3 box_corner(const Aabb& box, int index) {
    return {(index & 1) != 0 ? box.max.x : box.min.x, (index & 2) != 0 ? box.max.y : box.min.y,
            (index & 4) != 0 ? box.max.z : box.min.z};
}

Vec3 at_right_angles(const Vec3& direction) {
    return glm::normalize(glm::cross(direction, std::abs(direction.y) < 0.9 ? Vec3(0, 1, 0) : Vec3(0, 0, 1)));
}

void Diagram::cover(const Vec3& point) {
    cover(Aabb{point, point});
}

void Diagram::cover(const Aabb& box) {
    extent = extent ? merged(*extent, box) : box;
}

void Diagram::line(const Vec3& from, const Vec3& to, const Stroke& stroke) {
    lines.push_back({{from, to}, stroke});
}

Arrow& Diagram::arrow(const Vec3& from, const Vec3& to, const Stroke& stroke, std::string label) {
    return arrows.emplace_back(Arrow{from, to, stroke, std::move(label)});
}

void Diagram::dimension(const Vec3& from, const Vec3& to, const Color& color, std::string label) {
    arrow(from, to, {color, 1.25}, std::move(label)).head = Head::bar;
}

void Diagram::point(const Vec3& position, const Color& color, Mark mark, double size) {
    markers.push_back({position, color, mark, size});
}

Label& Diagram::label(const Vec3& position, std::string text, const Color& color, int priority) {
    return labels.emplace_back(Label{position, std::move(text), color, priority});
}

Note& Diagram::note(std::string text, const Color& color, Corner corner) {
    return notes.emplace_back(Note{std::move(text), color, corner});
}

void Diagram::circle(const Vec3& centre, const Vec3& normal, double radius, const Stroke& stroke,
                     const Color& fill) {
    constexpr int sides = 96;
    const Vec3 axis = glm::normalize(normal);
    const Vec3 u = at_right_angles(axis);
    const Vec3 v = glm::cross(axis, u);
    Polygon polygon{{}, fill, stroke};
    for (int i = 0; i < sides; ++i) {
        const double angle = 2 * std::numbers::pi * i / sides;
        polygon.points.push_back(centre + radius * (std::cos(angle) * u + std::sin(angle) * v));
    }
    polygons.push_back(std::move(polygon));
}

void Diagram::wire_box(const Aabb& box, const Stroke& stroke) {
    for (int corner = 0; corner < 8; ++corner)
        for (const int axis : {1, 2, 4})
            if ((corner & axis) == 0) line(box_corner(box, corner), box_corner(box, corner | axis), stroke);
}

void Diagram::rectangle(const Vec2& min, const Vec2& max, const Stroke& stroke, const Color& fill) {
    polygons.push_back(
        {{{min.x, min.y, 0}, {max.x, min.y, 0}, {max.x, max.y, 0}, {min.x, max.y, 0}}, fill, stroke});
}

void Diagram::disc(const Vec2& centre, double radius, const Stroke& stroke, const Color& fill) {
    circle({centre, 0}, {0, 0, 1}, radius, stroke, fill);
}

} // namespace pushback
