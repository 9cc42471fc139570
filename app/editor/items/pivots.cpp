#include "app/editor/items/pivots.hpp"

#include "app/editor/items/item_parts.hpp"

namespace pushback {

Vec3 shape_middle(const Shape& shape) {
    if (shape.kind == ShapeKind::wall) return tidy((shape.from + shape.to) / 2.0);
    if (shape.kind != ShapeKind::floor && shape.kind != ShapeKind::hull) return Vec3(0);
    const Aabb box = bounds(shape, {});
    return tidy((box.min + box.max) / 2.0);
}

void centre_origin(Object& object) {
    Shape& shape = object.shape;
    const Vec3 middle = shape_middle(shape);
    if (middle == Vec3(0) || object.motion.spin != Vec3(0)) return;
    const Vec3 by = object.pose().rotation * middle;
    object.position = tidy(object.position + by);
    for (Vec3& waypoint : object.motion.waypoints)
        waypoint = tidy(waypoint + by);
    if (shape.kind == ShapeKind::wall)
        shape = Shape::make_wall(tidy(shape.from - middle), tidy(shape.to - middle), shape.height);
    for (Vec3& point : shape.points)
        point = tidy(point - middle);
}

} // namespace pushback
