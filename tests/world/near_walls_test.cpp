#include "pushback/queries.hpp"
#include "tests/support/catch.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <random>

namespace pushback {
namespace {

struct PlanWall {
    Vec3 from, to;
};

World world_of_walls(const std::vector<PlanWall>& walls) {
    std::vector<Collider> colliders;
    colliders.reserve(walls.size());
    for (const PlanWall& wall : walls)
        colliders.push_back(
            {Shape::make_wall(wall.from - Vec3(0, 1, 0), wall.to - Vec3(0, 1, 0), 3), {}, {}});
    return World(colliders);
}

double turn_of(const Vec3& a, const Vec3& b, const Vec3& c) {
    return (b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x);
}

bool is_clear_move(const std::vector<PlanWall>& walls, const Vec3& from, const Vec3& to, double keep_off) {
    return std::ranges::none_of(walls, [&](const PlanWall& wall) {
        const bool crosses = turn_of(from, to, wall.from) * turn_of(from, to, wall.to) < 0 &&
                             turn_of(wall.from, wall.to, from) * turn_of(wall.from, wall.to, to) < 0;
        return crosses || glm::distance(to, nearest_on_segment(to, wall.from, wall.to)) < keep_off;
    });
}

Vec3 level_direction(double degrees) {
    return {std::cos(glm::radians(degrees)), 0, std::sin(glm::radians(degrees))};
}

void require_reaction(const NearWalls& near, const Vec3& expected) {
    REQUIRE(near.reaction);
    CAPTURE(near.reaction->x, near.reaction->z);
    REQUIRE(glm::distance(*near.reaction, expected) < 1e-7);
}

} // namespace

TEST_CASE("in a corner of any angle the point ends on the bisector, keep_off from both", "[near_walls]") {
    const double degrees = GENERATE(3.0, 10.0, 30.0, 60.0, 90.0, 120.0, 170.0);
    const Vec3 corner = GENERATE(Vec3(0), Vec3(1e6, 0, -1e6));
    const World world = world_of_walls({{corner, corner + level_direction(20) * 50.0},
                                        {corner, corner + level_direction(20 + degrees) * 50.0}});
    const Vec3 bisector = level_direction(20 + degrees / 2);
    const NearWalls near = query_near_walls(world, corner + bisector * 0.2, 2, 0.5);
    REQUIRE(near.reaction);
    CHECK(glm::distance(*near.reaction, bisector * (0.5 / std::sin(glm::radians(degrees / 2)) - 0.2)) < 1e-6);
}

TEST_CASE("parallel walls", "[near_walls]") {
    const World world = world_of_walls({{{0, 0, 0}, {0, 0, 9}}, {{0.8, 0, 9}, {0.8, 0, 0}}});
    require_reaction(query_near_walls(world, {0.1, 0, 5}, 2, 0.3), {0.2, 0, 0});
    require_reaction(query_near_walls(world, {0.1, 0, 5}, 2, 0.4), {0.3, 0, 0});
    require_reaction(query_near_walls(world, {-0.1, 0, 5}, 2, 1), {-0.9, 0, 0});
    CHECK_FALSE(query_near_walls(world, {0.1, 0, 5}, 20, 0.5).reaction);
    require_reaction(query_near_walls(world, {0.4, 0, 0.1}, 2, 0.5), {0, 0, -0.4});
}

TEST_CASE("a wall's end pushes straight away from itself", "[near_walls]") {
    require_reaction(query_near_walls(world_of_walls({{{0, 0, 0}, {-5, 0, 0}}}), {0.15, 0, 0.2}, 2, 0.5),
                     {0.15, 0, 0.2});
    const World outer_corner = world_of_walls({{{0, 0, 0}, {-5, 0, 0}}, {{0, 0, 0}, {0, 0, -5}}});
    require_reaction(query_near_walls(outer_corner, {0.15, 0, 0.2}, 2, 0.5), {0.15, 0, 0.2});
    const World seam = world_of_walls({{{0, 0, 0}, {-5, 0, 0}}, {{0, 0, 0}, {5, 0, 0}}});
    require_reaction(query_near_walls(seam, {0.05, 0, 0.2}, 2, 0.5), {0, 0, 0.3});
}

TEST_CASE("a wall is met as it is at the point's height", "[near_walls]") {
    const World sloped({{Shape::make_wall({0, 0, 0}, {10, 5, 0}, 2), {}, {}}});
    require_reaction(query_near_walls(sloped, {8, 5, 0.2}, 1, 0.5), {0, 0, 0.3});
    CHECK(query_near_walls(sloped, {8, 1, 0.2}, 1, 0.5).walls.empty());
    CHECK(query_near_walls(sloped, {1, 5, 0.2}, 1, 0.5).walls.empty());

    const World turned(
        {{Shape::make_wall({0, 0, 0}, {4, 0, 0}, 2), {{10, 3, 0}, rotation_from_degrees({0, 90, 0})}, {}},
         {Shape::make_box(Vec3(1)), {{10.8, 4, -2}}, {}}});
    for (const double y : {3.0, 4.0, 5.0})
        require_reaction(query_near_walls(turned, {10.2, y, -2}, 1, 0.5), {0.3, 0, 0});
    CHECK(query_near_walls(turned, {10.2, 4, -2}, 1, 0.5).walls.size() == 1);
    CHECK(query_near_walls(turned, {10.2, 5.001, -2}, 1, 0.5).walls.empty());
}

TEST_CASE("no sampled move is both clear and shorter than the reaction", "[near_walls]") {
    std::mt19937 random(5);
    std::uniform_real_distribution<double> spread(-1.2, 1.2);
    const auto anywhere = [&] { return Vec3{spread(random), 0, spread(random)}; };
    int pushed = 0;
    for (int trial = 0; trial < 200; ++trial) {
        std::vector<PlanWall> walls{{anywhere(), anywhere()}, {anywhere(), anywhere()}};
        if (trial % 3 == 0) walls[1].from = walls[0].from;
        const Vec3 point = anywhere() * 0.4;
        const NearWalls near = query_near_walls(world_of_walls(walls), point, 10, 0.5);
        CAPTURE(trial);
        REQUIRE(near.walls.size() == 2);
        REQUIRE(glm::length(near.walls[0].vector) <= glm::length(near.walls[1].vector) + 1e-9);
        REQUIRE(near.reaction);
        REQUIRE(is_clear_move(walls, point, point + *near.reaction, 0.5 - 1e-9));
        const double length = glm::length(*near.reaction);
        pushed += length > 0 ? 1 : 0;
        int shorter = 0;
        for (int degrees = 0; degrees < 360 && length > 0; degrees += 2)
            for (const double share : {0.25, 0.5, 0.75, 0.9, 0.9999})
                shorter += is_clear_move(walls, point, point + level_direction(degrees) * length * share, 0.5)
                               ? 1
                               : 0;
        REQUIRE(shorter == 0);
    }
    CHECK(pushed > 120);
}

} // namespace pushback
