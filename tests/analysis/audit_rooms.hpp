// Small rooms to plant faults in. Each is 6 m square, with walls 3 m tall and the mover at its middle.
#pragma once

#include "pushback/scene.hpp"

namespace pushback::test {

struct AuditRoom {
    Scene scene;

    /// `door` is the width of an opening in the east wall, and `hole` the side of one in the floor.
    explicit AuditRoom(double door = 0, double hole = 0) {
        Mover& hero = scene.movers.emplace_back();
        hero.id = "hero";
        hero.shape = Shape::make_capsule(0.3, 1.8);
        hero.position = {0, 0.91, 0};
        wall({-3, 0, -3}, {3, 0, -3}).wall({-3, 0, 3}, {3, 0, 3}).wall({-3, 0, -3}, {-3, 0, 3});
        wall({3, 0, -3}, {3, 0, 1}).wall({3, 0, 1 + door}, {3, 0, 3});
        if (hole == 0)
            floor(-3, 3, -3, 3);
        else
            floor(-3, 1, -3, 3)
                .floor(1 + hole, 3, -3, 3)
                .floor(1, 1 + hole, -3, 1)
                .floor(1, 1 + hole, 1 + hole, 3);
    }

    AuditRoom& add(Shape shape, const Vec3& position = Vec3(0), const Vec3& rotation = Vec3(0)) {
        Object& object = scene.objects.emplace_back();
        object.id = "part-" + std::to_string(scene.objects.size());
        object.shape = std::move(shape);
        object.position = position;
        object.rotation = rotation;
        return *this;
    }
    AuditRoom& wall(const Vec3& from, const Vec3& to, double height = 3) {
        return add(Shape::make_wall(from, to, height));
    }
    AuditRoom& floor(double west, double east, double north, double south, double y = 0) {
        return add(
            Shape::make_floor({{west, y, north}, {east, y, north}, {east, y, south}, {west, y, south}}));
    }
    AuditRoom& box(const Vec3& min, const Vec3& max) {
        return add(Shape::make_box(max - min), (min + max) / 2.0);
    }
    /// Under a hole of 1.5 m.
    AuditRoom& pit(double depth) {
        const Vec3 corners[] = {{1, -depth, 1}, {2.5, -depth, 1}, {2.5, -depth, 2.5}, {1, -depth, 2.5}};
        for (int i = 0; i < 4; ++i)
            wall(corners[i], corners[(i + 1) % 4], depth);
        return floor(1, 2.5, 1, 2.5, -depth);
    }
    /// Two walls that meet at 28 degrees.
    AuditRoom& sharp_corner() { return wall({-3, 0, -2}, {-1, 0, -1.5}).wall({-3, 0, -2}, {-1, 0, -2.5}); }
    /// Of the object added last.
    AuditRoom& moving_to(const Vec3& waypoint) {
        scene.objects.back().motion.waypoints = {waypoint};
        return *this;
    }
    AuditRoom& box_mover() {
        scene.movers[0].shape = Shape::make_box({0.6, 1.8, 0.6});
        return *this;
    }
    AuditRoom& solved(const SolverSettings& settings) {
        scene.movers[0].solver = settings;
        return *this;
    }
};

} // namespace pushback::test
