#include "tests/support/partings.hpp"

#include "pushback/simulation.hpp"
#include "tests/support/dice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace pushback::test {
namespace {

/// Metres within which two paths are the same.
constexpr double same = 1e-4;

/// Every mover's position, frame by frame.
std::vector<std::vector<Vec3>> paths_of(const Scene& scene) {
    std::vector<std::vector<Vec3>> frames;
    for (Simulation run(scene); run.frame().number <= scene.settings.frames; run.step()) {
        frames.emplace_back();
        for (const MoverFrame& mover : run.frame().movers)
            frames.back().push_back(mover.state.position);
    }
    return frames;
}

Scene turned_scene(Scene scene, double degrees) {
    const Quat turn = rotation_from_degrees({0, degrees, 0});
    const auto turn_item = [&](Item& item) {
        item.position = turn * item.position;
        item.rotation.y += degrees;
    };
    for (Object& object : scene.objects) {
        turn_item(object);
        object.motion.velocity = turn * object.motion.velocity;
        object.motion.spin = turn * object.motion.spin;
        for (Vec3& waypoint : object.motion.waypoints)
            waypoint = turn * waypoint;
    }
    for (Mover& mover : scene.movers) {
        turn_item(mover);
        for (InputKey& key : mover.input) {
            if (key.velocity) key.velocity = turn * *key.velocity;
            if (!key.stick) continue;
            const Vec3 stick = turn * Vec3(key.stick->x, 0, key.stick->y);
            key.stick = {stick.x, stick.z};
        }
    }
    return scene;
}

/// Each still box becomes eight flush boxes, and each still wall five walls. A one-way box is left
/// whole, since each face of a piece would be ground.
Scene cut_scene(Scene scene) {
    for (const Object& whole : std::exchange(scene.objects, {})) {
        const auto add = [&](Shape shape, const Vec3& offset) {
            Object& piece = scene.objects.emplace_back(whole);
            piece.id = fmt::format("piece-{}", scene.objects.size());
            piece.shape = std::move(shape);
            piece.position = whole.pose().to_world(offset);
        };
        const Shape& shape = whole.shape;
        if (shape.kind == ShapeKind::box && !whole.motion.moves() && !whole.one_way) {
            for (int i = 0; i < 8; ++i)
                add(Shape::make_box(shape.size / 2.0),
                    shape.size * (Vec3(i & 1, i >> 1 & 1, i >> 2) - 0.5) / 2.0);
        } else if (shape.kind == ShapeKind::wall && !whole.motion.moves()) {
            const auto along = [&](int fifths) { return glm::mix(shape.from, shape.to, fifths / 5.0); };
            for (int i = 0; i < 5; ++i)
                add(Shape::make_wall(along(i), along(i + 1), shape.height), Vec3(0));
        } else {
            scene.objects.push_back(whole);
        }
    }
    return scene;
}

} // namespace

std::vector<Parting> partings_of(const Scene& scene, std::uint64_t seed) {
    const std::vector<std::vector<Vec3>> paths = paths_of(scene);
    std::vector<Parting> partings;
    const auto compare = [&](std::string_view change, const Scene& changed, double degrees,
                             const Vec3& velocity) {
        const std::vector<std::vector<Vec3>> others = paths_of(changed);
        const Quat back = rotation_from_degrees({0, -degrees, 0});
        double gap = 0;
        for (std::size_t frame = 0; frame < paths.size(); ++frame) {
            const bool sudden = std::exchange(gap, 0) < same / 100;
            const Vec3 carried = velocity * (static_cast<double>(frame) / scene.settings.rate);
            for (std::size_t i = 0; i < scene.movers.size(); ++i)
                gap = std::max(gap, glm::distance(paths[frame][i], back * others[frame][i] - carried));
            if (gap > same)
                return partings.push_back(
                    {fmt::format("{}, frame {} differs by {} m", change, frame, gap), sudden});
        }
    };
    Dice dice(seed);
    const double degrees = dice.between(0, 360);
    compare(fmt::format("turned by {}", degrees), turned_scene(scene, degrees), degrees, Vec3(0));
    Scene changed = scene;
    std::ranges::reverse(changed.objects);
    compare("reordered", changed, 0, Vec3(0));
    compare("cut up", cut_scene(scene), 0, Vec3(0));

    const Simulation start(scene);
    if (std::ranges::all_of(start.frame().movers,
                            [](const MoverFrame& mover) { return mover.state.grounded(); })) {
        const Vec3 velocity = dice.within(8);
        changed = scene;
        for (Object& object : changed.objects)
            object.motion.velocity += velocity;
        compare(fmt::format("carried at ({}, {}, {})", velocity.x, velocity.y, velocity.z), changed, 0,
                velocity);
    }
    return partings;
}

} // namespace pushback::test
