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

PitMap::PitMap(std::span<const Pit> pits) {
    std::vector<BoxTree::Item> boxes;
    boxes.reserve(pits.size());
    for (std::uint32_t i = 0; i < pits.size(); ++i)
        boxes.push_back({FloatBox(pit_bounds(pits[i])), i});
    tree_ = BoxTree(std::move(boxes));
}

const Pit* PitMap::entered(std::span<const Pit> pits, const Vec3& from, const Vec3& to) const {
    const Pit* first = nullptr;
    tree_.query(FloatBox(swept({from, from}, to - from)), [&](std::uint32_t i) {
        if ((!first || &pits[i] < first) && pit_entered(pits.subspan(i, 1), from, to)) first = &pits[i];
    });
    return first;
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
