#include "core/simulation/character/pits.hpp"

#include "core/geometry/cast.hpp"

namespace pushback {

Aabb pit_bounds(const Pit& pit) {
    return bounds(Shape::make_box(pit.size), {pit.position, rotation_from_degrees(pit.rotation)});
}

const Pit* pit_entered(std::span<const Pit> pits, const Vec3& from, const Vec3& to) {
    for (const Pit& pit : pits)
        if (cast_line(from, to - from,
                      make_convex(Shape::make_box(pit.size),
                                  {pit.position, rotation_from_degrees(pit.rotation)}, nullptr)))
            return &pit;
    return nullptr;
}

double level_bottom(const Scene& scene) {
    constexpr double seen_falling = 3; // metres
    double lowest = HUGE_VAL;
    for (const Object& object : scene.objects)
        lowest = std::min(lowest, bounds(object.shape, object.pose()).min.y);
    for (const Mover& mover : scene.movers)
        lowest = std::min(lowest, bounds(mover.shape, mover.pose()).min.y);
    for (const Pit& pit : scene.pits)
        lowest = std::min(lowest, pit_bounds(pit).min.y);
    return lowest - seen_falling;
}

} // namespace pushback
