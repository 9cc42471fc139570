// Levels of convex brushes: one that is generated, and one from a file.
#include "tests/bench/levels.hpp"
#include "tests/support/dice.hpp"

#include <stdexcept>

namespace pushback::bench {
namespace {

constexpr int rooms_a_side = 6;
constexpr double room_width = 10;
constexpr double room_height = 4;

/// Adds brushes to a level, measured from one room's corner.
struct Room {
    Level& level;
    Vec3 corner;

    void hull(std::vector<Vec3> points) const {
        for (Vec3& point : points)
            point += corner;
        level.hulls.push_back(std::move(points));
    }
    void block(const Vec3& low, const Vec3& high) const {
        std::vector<Vec3> points(8);
        for (int i = 0; i < 8; ++i)
            points[i] = {i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z};
        hull(std::move(points));
    }
    void prism(const std::vector<Vec3>& outline) const {
        std::vector<Vec3> points = outline;
        for (const Vec3& point : outline)
            points.push_back(point + Vec3(0, room_height, 0));
        hull(std::move(points));
    }
    /// Along X from the corner, or along Z. The doorway is 2 m wide.
    void wall(bool along_x, std::optional<double> doorway) const {
        const auto piece = [&](double from, double to, double foot) {
            if (along_x) return block({from, foot, -0.25}, {to, room_height, 0.25});
            block({-0.25, foot, from}, {0.25, room_height, to});
        };
        if (!doorway) return piece(0, room_width, 0);
        piece(0, *doorway, 0);
        piece(*doorway, *doorway + 2, 2.5);
        piece(*doorway + 2, room_width, 0);
    }
};

void furnish(const Room& room, test::Dice& dice) {
    const double seam = dice.between(3, 7);
    room.block({0, -0.5, 0}, {seam, 0, room_width});
    room.block({seam, -0.5, 0}, {room_width, 0, room_width});
    room.block({0, room_height, 0}, {room_width, room_height + 0.5, room_width});
    room.prism({{0, 0, 0}, {1.5, 0, 0}, {0, 0, 1.5}});
    room.prism(
        {{room_width, 0, room_width}, {room_width - 1.5, 0, room_width}, {room_width, 0, room_width - 1.5}});
    for (const double x : {dice.between(2, 4), dice.between(6, 8)}) {
        std::vector<Vec3> octagon(8);
        for (int i = 0; i < 8; ++i)
            octagon[i] = Vec3(x, 0, 2.5) + rotation_from_degrees({0, 22.5 + 45 * i, 0}) * Vec3(0.5, 0, 0);
        room.prism(octagon);
    }
    // A dais, with a ramp up one side and stairs up the other.
    const double x = dice.between(3.5, 5);
    room.block({x, 0, 5}, {x + 2, 1, 8});
    room.hull({{x - 2, 0, 5}, {x - 2, 0, 8}, {x, 0, 5}, {x, 0, 8}, {x, 1, 5}, {x, 1, 8}});
    for (int step = 1; step < 5; ++step)
        room.block({x + 1.6 + 0.4 * step, 0, 5}, {x + 2 + 0.4 * step, 1 - 0.2 * step, 8});
}

} // namespace

Level brush_level() {
    test::Dice dice(5);
    Level level;
    for (int x = 0; x <= rooms_a_side; ++x) {
        for (int z = 0; z <= rooms_a_side; ++z) {
            const Room room{level, Vec3(x, 0, z) * room_width};
            const auto doorway = [&](int line) {
                return line % rooms_a_side == 0 ? std::nullopt : std::optional(dice.between(2, 6));
            };
            if (x < rooms_a_side) room.wall(true, doorway(z));
            if (z < rooms_a_side) room.wall(false, doorway(x));
            if (x < rooms_a_side && z < rooms_a_side) furnish(room, dice);
        }
    }
    return level;
}

Level level_from_file(const std::filesystem::path& file) {
    Level level;
    for (const Object& object : load_scene(file).objects) {
        if (object.shape.kind != ShapeKind::hull) continue;
        const Pose pose = object.pose();
        for (Vec3& point : level.hulls.emplace_back(object.shape.points))
            point = pose.to_world(point);
    }
    if (level.hulls.empty()) throw std::runtime_error(file.string() + " has no hulls");
    return level;
}

} // namespace pushback::bench
