#include "tests/support/dice.hpp"

#include <cmath>
#include <numbers>

namespace pushback::test {

Vec3 Dice::heading() {
    const double angle = between(0, 2 * std::numbers::pi);
    return {std::cos(angle), 0, std::sin(angle)};
}

Shape Dice::shape(ShapeKind kind, bool tidy) {
    const auto size = [&] { return tidy ? one_of({0.5, 1.0, 2.0}) : between(0.1, 2); };
    const auto point = [&] { return tidy ? glm::round(within(1.4)) : within(1); };
    const double a = size();
    const double b = size();
    const double c = size();
    std::vector<Vec3> points;
    switch (kind) {
    case ShapeKind::sphere:
        return Shape::make_sphere(a / 2);
    case ShapeKind::capsule:
        return Shape::make_capsule(a / 2, chance(0.1) ? a : a + b);
    case ShapeKind::box:
        return Shape::make_box({a, b, c});
    case ShapeKind::stairs:
        return Shape::make_stairs(Vec3(a, b, c) * 2.0, 1 + below(9));
    case ShapeKind::ramp:
        return Shape::make_ramp(Vec3(a, b, c) * 2.0);
    case ShapeKind::wall:
        points = {point(), point()};
        return Shape::make_wall(points[0], points[1], a);
    case ShapeKind::floor:
        for (int i = 0, sides = 3 + below(4), way = one_of({-1, 1}); i < sides; ++i) {
            const double angle = way * 2 * std::numbers::pi * i / sides;
            points.emplace_back(a * std::cos(angle), tidy ? 0 : (c - 1) * std::cos(angle),
                                b * std::sin(angle));
        }
        return Shape::make_floor(points);
    case ShapeKind::hull:
        for (int i = 1 + below(7); i > 0; --i)
            points.push_back(point());
        return Shape::make_hull(points);
    case ShapeKind::mesh:
        break;
    }
    points = {Vec3(0), Vec3(a, 0, 0), Vec3(0, 0, b), point(), point()};
    return Shape::make_mesh({points, {{0, 1, 2}, {1, 2, 3}, {0, 3, 4}}});
}

Pose Dice::pose(double reach, bool tidy) {
    const Vec3 position = within(reach);
    const Vec3 turn = within(180);
    if (!tidy) return {position, rotation_from_degrees(turn)};
    return {glm::round(position * 2.0) / 2.0, rotation_from_degrees(glm::round(turn / 90.0) * 90.0)};
}

} // namespace pushback::test
