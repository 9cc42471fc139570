#include "tests/bench/levels.hpp"

#include "tests/support/dice.hpp"
#include "tests/support/slopes.hpp"

#include <algorithm>
#include <cmath>

namespace pushback::bench {

Level box_level(int count) {
    test::Dice dice(1);
    Level level{.half_width = std::sqrt(16.0 * count) / 2};
    const double ground = 2 * level.half_width + 100;
    level.boxes.push_back({{{0, -0.5, 0}}, {ground, 1, ground}});
    for (int i = 0; i < count; ++i) {
        const Vec3 size = dice.between(Vec3(0.5), Vec3(3));
        const Vec3 at = dice.within(level.half_width);
        level.boxes.push_back(
            {{{at.x, size.y / 2, at.z}, rotation_from_degrees({0, dice.between(0, 360), 0})}, size});
    }
    return level;
}

Level shuttle_level(int count, int moving) {
    test::Dice dice(4);
    Level level = box_level(count);
    for (int i = 0; i < moving; ++i)
        level.shuttles.push_back(
            {static_cast<std::size_t>(1 + i * (count / moving)), dice.heading(), 60 + dice.below(120)});
    return level;
}

Level terrain_level() {
    constexpr std::uint32_t side = 317;
    test::Dice dice(2);
    Level level{.half_width = side / 2.0 - 45};
    for (std::uint32_t i = 0; i < side * side; ++i) {
        const std::uint32_t row = i / side;
        const double x = i % side - side / 2.0;
        const double z = row - side / 2.0;
        level.terrain.vertices.emplace_back(x, 2 * std::sin(x / 7) * std::cos(z / 9) + dice.between(0, 0.1),
                                            z);
    }
    test::join_grid(level.terrain, side);
    return level;
}

Shape walker_shape(const Level& level) {
    return level.box_walkers ? Shape::make_box(walker_size)
                             : Shape::make_capsule(capsule_radius, capsule_height);
}

SolverSettings walker_settings() {
    return {.max_slope = max_slope_degrees, .step_height = step_height, .snap = step_height};
}

std::vector<Collider> level_colliders(const Level& level) {
    std::vector<Collider> colliders;
    colliders.reserve(level.boxes.size() + 1);
    for (const LevelBox& box : level.boxes)
        colliders.push_back({Shape::make_box(box.size), box.pose});
    for (const std::vector<Vec3>& hull : level.hulls)
        colliders.push_back({Shape::make_hull(hull)});
    if (!level.terrain.triangles.empty()) colliders.push_back({Shape::make_mesh(level.terrain)});
    return colliders;
}

Scene level_scene(const Level& level) {
    Scene scene;
    for (const auto& [shape, pose, surface] : level_colliders(level))
        scene.objects.push_back({{"o" + std::to_string(scene.objects.size()), shape, pose.position,
                                  degrees_from_rotation(pose.rotation)}});
    for (const Shuttle& shuttle : level.shuttles) {
        Object& object = scene.objects[shuttle.box];
        object.motion.waypoints = {object.position + shuttle.offset(shuttle.frames)};
        object.motion.speed = glm::length(shuttle.velocity);
        object.motion.repeat = Repeat::back_and_forth;
    }
    return scene;
}

Scene editing_scene(const Level& level) {
    Scene scene = level_scene(level);
    scene.objects.insert(scene.objects.begin(), Object{{"dragged", Shape::make_box({2, 8, 2}), {3, 2, 3}}});
    scene.movers.push_back({{"hero", Shape::make_capsule(capsule_radius, capsule_height), {0, 4, 0}},
                            true,
                            {{0, Vec3(3, 0, 1)}}});
    return scene;
}

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

std::vector<Vec3> clear_places(const Level& level, int count) {
    const World world(level_colliders(level));
    const Shape roomy = level.box_walkers ? Shape::make_box(walker_size + 0.2)
                                          : Shape::make_capsule(capsule_radius + 0.1, capsule_height + 0.2);
    test::Dice dice(3);
    std::vector<Vec3> places;
    while (std::ssize(places) < count) {
        Vec3 above = dice.within(level.half_width) * Vec3(1, 0, 1) + Vec3(0, 10, 0);
        if (!level.hulls.empty()) {
            const Aabb floor =
                bounds(Shape::make_hull(level.hulls[dice.below(static_cast<int>(level.hulls.size()))]), {});
            above = dice.between(Vec3(floor.min.x, floor.max.y, floor.min.z), floor.max) + Vec3(0, 1.2, 0);
        }
        const std::optional<WorldHit> hit = world.cast_shape(roomy, {above}, {0, -20, 0});
        if (!hit || hit->time == 0) continue;
        const bool indoors = hit->contact.normal.y > 0.8 && world.cast_line(above, above + Vec3(0, 50, 0));
        if (level.hulls.empty() ? hit->collider == 0 : indoors)
            places.push_back(above - Vec3(0, 20 * hit->time, 0));
    }
    return places;
}

std::vector<Vec3> headings(int count, double length, std::uint64_t seed) {
    test::Dice dice(seed);
    std::vector<Vec3> all(count);
    for (Vec3& heading : all)
        heading = dice.heading() * length;
    return all;
}

} // namespace pushback::bench
