// Random scenes for the promises to be tried on.
#include "tests/support/oracle.hpp"
#include "tests/support/promises.hpp"
#include "tests/support/slopes.hpp"

#include <cmath>

namespace pushback::test {
namespace {

constexpr double yard = 4;              ///< metres from the middle to each wall
constexpr std::size_t yard_objects = 5; ///< its floor and walls

Shape rough_terrain(Dice& dice, double roughness) {
    constexpr std::uint32_t side = 9;
    TriangleMesh mesh;
    for (std::uint32_t z = 0; z < side; ++z)
        for (std::uint32_t x = 0; x < side; ++x)
            mesh.vertices.emplace_back(x - yard, dice.between(0, roughness), z - yard);
    join_grid(mesh, side);
    return Shape::make_mesh(mesh);
}

void add_yard(Scene& scene, Dice& dice) {
    const auto add = [&](Shape shape, const Vec3& position, const Vec3& rotation = Vec3(0)) {
        scene.objects.push_back(
            {{"o" + std::to_string(scene.objects.size()), std::move(shape), position, rotation}});
    };
    add(Shape::make_box({2 * yard, 1, 2 * yard}), {0, -0.5, 0});
    for (int side = 0; side < 4; ++side)
        add(Shape::make_wall({-yard, 0, yard}, {yard, 0, yard}, 40), Vec3(0), {0, 90 * side, 0});
    if (dice.chance(0.4)) add(rough_terrain(dice, dice.one_of({0.1, 0.6, 1.5})), Vec3(0));
    if (dice.chance(0.4)) {
        const double rise = dice.between(0.05, 0.4);
        const double tread = dice.between(0.15, 0.5);
        for (int i = 0; i < 5; ++i)
            add(Shape::make_box({3, rise, 3}), {1.5 + i * tread, (i + 0.5) * rise, 1});
    }
    for (int i = dice.below(14); i > 0; --i) {
        Shape shape = dice.shape(all_shape_kinds[dice.below(7)], dice.chance(0.3));
        if (shape.kind == ShapeKind::wall && shape.to.x == shape.from.x && shape.to.z == shape.from.z)
            continue;
        if (shape.kind == ShapeKind::hull && convex_hull(shape.points).triangles.empty()) continue;
        const Vec3 position = dice.between({-yard, -0.6, -yard}, {yard, dice.one_of({0.3, 2.2}), yard});
        const Vec3 turn = dice.within(180);
        add(std::move(shape), position,
            turn * dice.one_of({Vec3(0), Vec3(0, 1, 0), Vec3(0.1, 1, 0.1), Vec3(1)}));
    }
}

void add_platform(Scene& scene, Dice& dice) {
    Object object{{"platform", Shape::make_box({5, 0.2, 5}), {0, dice.between(0.2, 1.4), 0}}};
    const Vec3 way = dice.within(2);
    object.motion.waypoints = {object.position + way * dice.one_of({Vec3(1, 0, 1), Vec3(0, 1, 0), Vec3(1)})};
    object.motion.speed = dice.one_of({0.5, 2.0, 6.0});
    object.motion.spin.y = dice.one_of({0.0, 0.0, 40.0});
    scene.objects.push_back(object);
}

Mover random_mover(Dice& dice, const Settings& settings) {
    Mover mover;
    const Vec3 size = dice.between({0.3, 0.3, 0.3}, {1, 1.9, 1});
    const int kind = dice.below(4);
    mover.shape = kind == 0   ? Shape::make_sphere(size.x * 0.6)
                  : kind == 1 ? Shape::make_box(size)
                              : Shape::make_capsule(size.x / 2, size.x + size.y);
    const Vec3 turn = dice.within(180);
    mover.rotation = turn * dice.one_of({Vec3(0), Vec3(0, 1, 0), Vec3(0, 1, 0), Vec3(1)});
    if (dice.chance(0.5)) {
        mover.solver.split = dice.chance(0.7);
        mover.solver.response = dice.chance(0.85) ? Response::slide : Response::stop;
        mover.solver.skin = dice.one_of({0.0, 0.001, 0.01, 0.05});
        mover.solver.max_slope = dice.one_of({10.0, 30.0, 45.0, 60.0, 80.0});
        mover.solver.step_height = dice.one_of({0.0, 0.1, 0.3, 0.6});
        mover.solver.snap = dice.one_of({0.0, 0.1, 0.3, 0.6});
    }
    mover.input = random_input(dice, settings, dice.one_of({0.5, 4.0, 4.0, 12.0, 300.0}));
    if (dice.chance(0.25)) {
        mover.solver.acceleration = dice.one_of({0.0, 5.0, 40.0});
        mover.solver.friction = dice.one_of({0.0, 10.0});
        mover.solver.air_control = dice.one_of({0.0, 0.3, 1.0});
        mover.solver.bounce = dice.one_of({0.0, 0.0, 0.6});
    }
    return mover;
}

/// Gives a mover a random character, and plays it with the stick and all the buttons.
void give_buttons(Mover& mover, Dice& dice, int frames) {
    const double height = 2 * bounds(mover.shape, {}).max.y;
    mover.character = {.jump_height = dice.between(0.3, 2.5),
                       .time_to_apex = dice.one_of({0.0, 0.4}),
                       .fall_multiplier = dice.one_of({1.0, 1.8}),
                       .max_fall_speed = dice.one_of({0.0, 4.0}),
                       .jump_cut = dice.one_of({1.0, 0.45, 0.0}),
                       .coyote_time = dice.one_of({0.0, 0.12}),
                       .jump_buffer = dice.one_of({0.0, 0.12}),
                       .crouch_height = height * dice.between(0.4, 0.8),
                       .turn_rate = dice.one_of({0.0, 0.0, 500.0})};
    mover.input.clear();
    for (int frame = 0; frame < frames; frame += 1 + dice.below(30)) {
        const Vec3 way = dice.heading() * dice.one_of({1.0, 1.0, 1.0, 0.3, 0.0});
        mover.input.push_back({.frame = frame,
                               .stick = glm::dvec2(way.x, way.z),
                               .buttons = static_cast<Buttons>(dice.below(8))});
    }
}

void add_platforming(Scene& scene, Dice dice, const LevelRecipe& recipe) {
    for (Mover& mover : scene.movers) {
        const double forgiveness = dice.one_of({0.05, 0.2, 0.5});
        if (recipe.flat_foot) mover.solver.foot = Foot::flat;
        if (recipe.forgiveness) mover.solver.corner_forgiveness = forgiveness;
    }
    for (Object& object : std::span(scene.objects).subspan(yard_objects))
        object.one_way = dice.chance(0.4) && recipe.one_ways && !object.motion.moves();
    for (Mover& mover : scene.movers)
        if (recipe.buttons) give_buttons(mover, dice, scene.settings.frames);
}

/// Raises a mover until it is clear of all that is there, and adds it to that.
void put_down(Mover& mover, std::vector<Blob>& taken) {
    while (oracle_distance(blobs_of(mover.shape, mover.pose()).front(), taken, 0.06) < 0.06)
        mover.position.y += 0.3;
    if (mover.solid) taken.push_back(blobs_of(mover.shape, mover.pose()).front());
}

/// Throws away each key that would send a walker off the edge of the level, where it would test nothing.
void keep_on_level(Mover& mover, const World& world, const Settings& settings) {
    const double bottom = bounds(world.collider(0).shape, {}).min.y;
    const Body body{mover.shape};
    Solver solver;
    MoverState state = solver.start(world, body, mover.position);
    for (std::size_t i = 0; i < mover.input.size(); ++i) {
        InputKey& key = mover.input[i];
        const int frames =
            (i + 1 < mover.input.size() ? mover.input[i + 1].frame : settings.frames) - key.frame;
        for (const double scale : {1.0, -1.0, 0.0}) {
            MoverState end = state;
            for (int frame = 0; frame < frames; ++frame)
                solver.step(world, body, end, {*key.velocity * scale, frame == 0 ? key.jump : 0});
            MoverState later = end;
            for (int frame = 0; frame < 300 && !later.grounded(); ++frame)
                solver.step(world, body, later, {});
            if (later.position.y < bottom && scale != 0) continue;
            key.velocity = *key.velocity * scale;
            state = end;
            break;
        }
    }
}

} // namespace

std::vector<InputKey> random_input(Dice& dice, const Settings& settings, double top_speed) {
    std::vector<InputKey> keys;
    for (int frame = 0; frame < settings.frames; frame += 1 + dice.below(dice.one_of({10, 90, 180}))) {
        const double speed = dice.chance(0.12) ? 0 : top_speed * dice.between(0.1, 1);
        const Vec3 heading = dice.heading();
        keys.push_back({frame, (dice.chance(0.15) ? glm::normalize(glm::round(heading)) : heading) * speed,
                        dice.chance(0.25) ? dice.between(1, 6) : 0});
    }
    return keys;
}

Scene random_level(std::uint64_t seed, const LevelRecipe& recipe) {
    Dice dice(seed);
    Scene scene{.name = "Random level " + std::to_string(seed)};
    scene.settings = {500, dice.one_of({20.0, 30.0, 60.0, 60.0, 144.0, 240.0})};
    add_yard(scene, dice);
    for (int i = recipe.moving_objects ? 1 + dice.below(3) : 0; i > 0; --i) {
        Object object{
            {"moving" + std::to_string(i), dice.shape(dice.one_of({ShapeKind::box, ShapeKind::box,
                                                                   ShapeKind::capsule, ShapeKind::floor}))}};
        object.position = dice.between({-yard, 0, -yard}, {yard, 1, yard});
        object.motion.waypoints = {dice.between({-yard, 0, -yard}, {yard, 3, yard})};
        object.motion.speed = dice.one_of({0.5, 3.0, 40.0});
        const Vec3 spin = dice.within(200);
        object.motion.spin = spin * dice.one_of({Vec3(0), Vec3(0, 1, 0), Vec3(1)});
        scene.objects.push_back(object);
    }
    if (recipe.platform) add_platform(scene, dice);
    std::vector<Blob> taken;
    for (const Object& object : scene.objects)
        for (const Blob& blob : blobs_of(object.shape, object.pose()))
            taken.push_back(blob);
    for (int i = 0; i < recipe.movers; ++i) {
        Mover& mover = scene.movers.emplace_back(random_mover(dice, scene.settings));
        mover.id = "m" + std::to_string(i);
        mover.position = dice.between({-2.3, 1.5, -2.3}, {2.3, 1.5, 2.3});
        put_down(mover, taken);
    }
    const Vec3 offset = dice.chance(0.3) ? dice.within(1e6) : Vec3(0);
    for (Mover& mover : scene.movers)
        mover.position += offset;
    for (Object& object : scene.objects) {
        object.position += offset;
        for (Vec3& waypoint : object.motion.waypoints)
            waypoint += offset;
    }
    add_platforming(scene, Dice(seed + 999), recipe);
    return scene;
}

Scene random_corner(std::uint64_t seed) {
    Dice dice(seed);
    Scene scene{.name = "Random corner " + std::to_string(seed)};
    scene.settings = {100, dice.one_of({30.0, 60.0, 240.0})};
    Mover& mover = scene.movers.emplace_back(random_mover(dice, scene.settings));
    mover.id = "m0";
    const double rise = dice.between(0.2, 0.9) * std::max(mover.solver.step_height, 0.1);
    scene.objects.push_back({{"ground", Shape::make_box({80, 1, 80}), {0, -0.5, 0}}});
    scene.objects.push_back({{"step", Shape::make_box({20, rise, 80}), {10, rise / 2, 0}}});
    const Shape shape =
        dice.shape(dice.one_of({ShapeKind::sphere, ShapeKind::capsule, ShapeKind::box, ShapeKind::floor}));
    const Vec3 position = dice.between({-0.3, -0.4, -0.8}, {0.5, 0.6, -0.4});
    scene.objects.push_back({{"thing", shape, position, dice.within(180)}});
    const Blob thing = blobs_of(shape, scene.objects.back().pose()).front();
    const Vec3 extent = blobs_of(mover.shape, mover.pose()).front().box.max;
    mover.position = {-std::max(1.3, extent.x + 0.06), extent.y + 0.06, dice.between(-0.2, 0.8)};
    while (oracle_distance(blobs_of(mover.shape, mover.pose()).front(), thing, 0.06) < 0.06)
        mover.position.z += 0.2;
    const Vec3 heading = rotation_from_degrees({0, dice.between(0, 60), 0}) * Vec3(1, 0, 0);
    mover.input = {{0, heading * dice.between(0.01, 0.05) * scene.settings.rate}};
    return scene;
}

Scene walkers_on(const Shape& mesh, int walkers, int frames, std::uint64_t seed) {
    Dice dice(seed);
    Scene scene{.settings = {frames}, .objects = {{{"level", mesh}}}};
    const World world({{mesh}});
    std::vector<Blob> triangles = blobs_of(mesh, {});
    while (std::ssize(scene.movers) < walkers) {
        const std::vector<Vec3>& corners = triangles[dice.below(static_cast<int>(triangles.size()))].points;
        if (glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0])).y < 0.9) continue;
        Mover mover{
            {"m" + std::to_string(scene.movers.size())}, false, random_input(dice, scene.settings, 6)};
        mover.shape = dice.one_of(
            {Shape::make_capsule(0.3, 1.8), Shape::make_sphere(0.5), Shape::make_box({0.6, 1.8, 0.6})});
        mover.position = (corners[0] + corners[1] + corners[2]) / 3.0 + Vec3(0, 1, 0);
        put_down(mover, triangles);
        keep_on_level(mover, world, scene.settings);
        scene.movers.push_back(mover);
    }
    return scene;
}

} // namespace pushback::test
