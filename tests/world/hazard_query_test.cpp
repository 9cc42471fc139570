#include "core/world/attribute_names.hpp"
#include "tests/support/catch.hpp"

#include <random>

namespace pushback {
namespace {

Collider wall_across_x(double x, const Surface& surface = {}) {
    return {Shape::make_wall({x, -5, -50}, {x, -5, 50}, 10), {}, surface};
}

Collider deck_at(double y, const Surface& surface = {}) {
    return {Shape::make_floor({{-9, y, -9}, {9, y, -9}, {9, y, 9}, {-9, y, 9}}), {}, surface};
}

ColliderId first_along_x(const World& world, const Filter& filter) {
    const auto hit = query_line(world, Vec3(0), {20, 0, 0}, filter);
    return hit ? hit->collider : no_collider;
}

} // namespace

TEST_CASE("each role passes through its own attribute and no other", "[attributes]") {
    const std::pair<Role, const char*> passes[] = {
        {Role::player, "no_player"},   {Role::enemy, "no_enemy"},       {Role::bullet, "no_bullet"},
        {Role::missile, "no_missile"}, {Role::sight, "no_enemy_sight"}, {Role::debris, "no_debris"}};
    for (const AttributeInfo& info : fixed_attributes()) {
        const std::string name = info.name;
        const World world({wall_across_x(1, {AttributeNames().learn({name})})});
        const bool unasked = name == "skip" || name == "ricochet_only" || name == "drone_only";
        CAPTURE(name);
        for (const auto& [role, passed] : passes)
            CHECK((first_along_x(world, role_filter(role)) == no_collider) == (unasked || name == passed));
        CHECK((first_along_x(world, role_filter(Role::drone)) == no_collider) ==
              (unasked && name != "drone_only"));
    }
}

TEST_CASE("rules pick surfaces by name, group and kind", "[attributes]") {
    AttributeNames names;
    const World world({wall_across_x(1, {names.learn({"no_wall_hug", "wet"}), 0}),
                       wall_across_x(2, {names.learn({"dynamic"}), 30}),
                       wall_across_x(3, {names.learn({"ricochet_only"})}),
                       {Shape::make_sphere(1), {{6, 0, 0}}, {}}});
    const auto first = [&](const QueryRules& rules) { return first_along_x(world, names.filter(rules)); };
    CHECK(first({.ignore = {"wet"}}) == 1);
    CHECK(first({.ignore = {"no_wall_hug"}}) == 1);
    CHECK(first({.ignore = {"no_mine", "unheard_of"}}) == 0); // no_mine shares no_wall_hug's bit
    CHECK(first({.only = {"ricochet_only"}}) == 2);
    CHECK(first({.only = {"unheard_of"}}) == no_collider);
    CHECK(first({.ignore = {"wet"}, .include = {"ricochet_only"}, .dynamics = false}) == 2);
    CHECK(first({.groups = {30}}) == 1);
    CHECK(first({.statics = false}) == 1);
    CHECK(first({.walls = false}) == 3);
    CHECK(fixed_bits(world.collider(0).surface.attributes) == 0x400);
}

TEST_CASE("level finds floors, ceilings and solids at any distance", "[level]") {
    const World world(
        {deck_at(0), deck_at(5000), wall_across_x(3), {Shape::make_box(Vec3(2)), {{0, 3, 0}}, {}}});
    const Level under_box = query_level(world, {0, 1, 0});
    CHECK(under_box.floor->collider == 0);
    CHECK(under_box.ceiling->point.y == Approx(2));
    const Level on_box = query_level(world, {0, 4, 0});
    CHECK(on_box.floor->collider == 3);
    CHECK(on_box.ceiling->point.y == Approx(5000).margin(1e-7).epsilon(0));
    const Level on_floor_by_wall = query_level(world, {3, 0, 0});
    CHECK(on_floor_by_wall.floor->collider == 0);
    CHECK(on_floor_by_wall.ceiling->collider == 1);
    CHECK_FALSE(query_level(world, {0, -1, 0}).floor);
    CHECK_FALSE(query_level(world, {20, 1, 0}).ceiling);
}

TEST_CASE("a shot ricochets until a surface, its bounces or its range stops it", "[shot]") {
    World world({wall_across_x(3, {attribute::ricochet_only}), wall_across_x(-3),
                 wall_across_x(1, {attribute::no_bullet})});
    const ShotPath spent = query_shot(world, Vec3(0), {12, 0, 9}, 8);
    REQUIRE(spent.hits.size() == 2);
    CHECK_FALSE(spent.stopped);
    CHECK(glm::distance(spent.end, Vec3(0, 0, 9)) < 1e-6);
    CHECK(query_shot(world, Vec3(0), {12, 0, 9}, 0).end.x == Approx(3));
    world.set_surface(1, {attribute::no_ricochet});
    const ShotPath absorbed = query_shot(world, Vec3(0), {12, 0, 9}, 8);
    CHECK(absorbed.stopped);
    CHECK(glm::distance(absorbed.end, Vec3(-3, 0, 6.75)) < 1e-6);
}

TEST_CASE("no shot leaks out of a room with sharp corners", "[shot]") {
    const Vec3 corners[] = {{0, -1, 0}, {10, -1, 1}, {10, -1, -1}};
    std::vector<Collider> walls;
    walls.reserve(3);
    for (int i = 0; i < 3; ++i)
        walls.push_back({Shape::make_wall(corners[i], corners[(i + 1) % 3], 2), {}, {}});
    const World world(walls);
    for (int aim = -20; aim <= 20; ++aim) {
        const Vec3 end = query_shot(world, {5, 0, 0}, {-95, 0, aim * 2.0}, 1000).end;
        CAPTURE(aim, end.x, end.z);
        CHECK((end.x <= 10 + 1e-6 && std::abs(end.z) <= end.x / 10 + 1e-6));
    }
}

TEST_CASE("sight tests distance, then angle, then cover", "[sight]") {
    const World world({wall_across_x(2, {attribute::no_enemy_sight}), wall_across_x(5)});
    const auto verdict = [&](const Vec3& target) {
        return query_sight(world, Vec3(0), {1, 0, 0}, 8, 90, target).verdict;
    };
    CHECK(verdict({4, 0, 3.99}) == SightVerdict::seen);
    CHECK(verdict({4, 0, 4.01}) == SightVerdict::outside_cone);
    CHECK(verdict({4, 4.01, 0}) == SightVerdict::outside_cone);
    CHECK(verdict({7.99, 0, 0}) == SightVerdict::covered);
    CHECK(verdict({8.01, 0, 0}) == SightVerdict::too_far);
    CHECK(query_sight(world, Vec3(0), {1, 0, 0}, 8, 360, {-3, 0, 0}).verdict == SightVerdict::seen);
}

TEST_CASE("a passage finds touches that neither end of the step shows", "[attack]") {
    const Shape ball = Shape::make_sphere(0.1);
    const Shape blade = Shape::make_capsule(0.02, 4);
    CHECK(first_touch({ball, {{-5, 0, 0}}, {{5, 0, 0}}}, {ball, {{0, 0, -5}}, {{0, 0, 5}}}));
    CHECK_FALSE(first_touch({ball, {{-5, 0, 0}}, {{5, 0, 0}}}, {ball, {{0, 0, 0}}, {{0, 0, 5}}}));
    const Passage swing{blade, {}, {Vec3(0), rotation_from_degrees({0, 0, -90})}};
    CHECK(first_touch(swing, {ball, {{1, 1, 0}}, {{1, 1, 0}}}));
    CHECK_FALSE(first_touch(swing, {ball, {{-1, 1, 0}}, {{-1, 1, 0}}}));
}

TEST_CASE("every culling choice gives the queries the answers of brute force", "[culling]") {
    std::mt19937 random(11);
    std::uniform_real_distribution<double> spread(-1, 1);
    const auto within = [&](double size) {
        return Vec3{spread(random), spread(random) / 5, spread(random)} * size;
    };
    std::vector<Collider> level;
    for (int i = 0; i < 150; ++i) {
        const Shape shapes[] = {Shape::make_wall(Vec3(0), within(6), 3), Shape::make_box({1, 2, 3}),
                                Shape::make_floor({within(4), within(4), within(4)})};
        level.push_back(
            {shapes[i % 3], {within(20), rotation_from_degrees({0, spread(random) * 180, 0})}, {}});
    }
    const World brute(level, {Culling::none});
    const World culled(level, {GENERATE(Culling::tree, Culling::distance, Culling::grid), 3});
    std::size_t found = 0;
    for (int trial = 0; trial < 300; ++trial) {
        const Vec3 from = within(20);
        const Vec3 to = within(20);
        const NearWalls near = query_near_walls(brute, from, 3, 0.8);
        found += near.walls.size();
        REQUIRE(query_near_walls(culled, from, 3, 0.8).walls == near.walls);
        REQUIRE(query_near_walls(culled, from, 3, 0.8).reaction == near.reaction);
        REQUIRE(query_shot(culled, from, to, 4).hits == query_shot(brute, from, to, 4).hits);
        REQUIRE(query_level(culled, from).floor == query_level(brute, from).floor);
        REQUIRE(query_level(culled, from).ceiling == query_level(brute, from).ceiling);
    }
    CHECK(found > 100);
}

TEST_CASE("a pile of traps is found away from every centre, and only where there is one", "[traps]") {
    // Spokes that all reach just past the origin, or that all stop short of it.
    const auto spokes = [](int count, double distance) {
        std::vector<Trap> traps(count);
        for (int i = 0; i < count; ++i) {
            traps[i].shape = Shape::make_sphere(2);
            traps[i].position = rotation_from_degrees({0, 360.0 * i / count, 0}) * Vec3(distance, 0, 0);
        }
        return traps;
    };
    const std::optional<TrapPile> pile = find_trap_pile(spokes(11, 1.95));
    REQUIRE(pile);
    CHECK(glm::length(Vec3(pile->point.x, 0, pile->point.z)) < 0.06);
    CHECK_FALSE(find_trap_pile(spokes(11, 2.05)));
    CHECK_FALSE(find_trap_pile(spokes(10, 0)));
    std::vector<Trap> side_by_side(20);
    for (int i = 0; i < 10; ++i)
        side_by_side[i].position.x = 2;
    CHECK_FALSE(find_trap_pile(side_by_side));
}

} // namespace pushback
