#include "tests/support/catch.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/oracle.hpp"

#include <map>

namespace pushback::test {
namespace {

void check_hull_of(const std::vector<Vec3>& points) {
    const TriangleMesh hull = convex_hull(points);
    std::map<std::pair<std::uint32_t, std::uint32_t>, int> edges;
    double highest = 0;
    for (const auto& [a, b, c] : hull.triangles) {
        for (const auto& edge : {std::pair(a, b), std::pair(b, c), std::pair(c, a)})
            ++edges[edge];
        const Vec3 normal = glm::normalize(
            glm::cross(hull.vertices[b] - hull.vertices[a], hull.vertices[c] - hull.vertices[a]));
        for (const Vec3& point : points)
            highest = std::max(highest, glm::dot(point - hull.vertices[a], normal));
    }
    REQUIRE(highest < 1e-7);
    REQUIRE(hull.triangles.size() == 2 * hull.vertices.size() - 4);
    REQUIRE(std::ranges::all_of(
        edges, [&](const auto& edge) { return edges.contains({edge.first.second, edge.first.first}); }));
}

} // namespace

TEST_CASE("rotations apply about Z, then X, then Y, and read back", "[geometry]") {
    // Z takes +X to +Y, X takes that to +Z, and Y takes that to +X.
    CHECK(glm::distance(rotation_from_degrees({90, 90, 90}) * Vec3(1, 0, 0), Vec3(1, 0, 0)) < 1e-12);
    CHECK(glm::distance(rotation_from_degrees({90, 0, 90}) * Vec3(1, 0, 0), Vec3(0, 0, 1)) < 1e-12);
    Dice dice(3);
    for (int round = 0; round < 500; ++round) {
        const Quat turn = dice.pose(0, round % 2 == 0).rotation;
        const Vec3 probe = dice.within(1);
        REQUIRE(glm::distance(rotation_from_degrees(degrees_from_rotation(turn)) * probe, turn * probe) <
                1e-7);
    }
}

TEST_CASE("distances between segments and triangles agree with the oracle", "[geometry]") {
    Dice dice(4);
    const auto blob = [](std::vector<Vec3> points) {
        return blobs_of(Shape::make_hull(std::move(points)), {}).front();
    };
    for (int round = 0; round < 4000; ++round) {
        std::array<Vec3, 5> p{};
        for (Vec3& point : p)
            point = round % 2 == 0 ? glm::round(dice.within(1.4)) : dice.within(2);
        CAPTURE(round);
        const NearestPoints lines = nearest_between_segments(p[0], p[1], p[2], p[3]);
        REQUIRE(glm::distance(lines.on_a, lines.on_b) ==
                Approx(std::max(0.0, oracle_distance(blob({p[0], p[1]}), blob({p[2], p[3]})))).margin(1e-9));
        const NearestPoints face = nearest_segment_triangle(p[0], p[1], p[2], p[3], p[4]);
        const double gap = oracle_distance(blob({p[0], p[1]}), blob({p[2], p[3], p[4]}));
        REQUIRE(glm::distance(face.on_a, face.on_b) == Approx(std::max(0.0, gap)).margin(1e-9));

        const std::optional<TriangleCrossing> crossing = cross_triangle(p[0], p[1], p[2], p[3], p[4]);
        if (std::abs(gap) > 1e-9) REQUIRE(crossing.has_value() == (gap < 0));
        if (crossing)
            REQUIRE(glm::distance(p[0] + (p[1] - p[0]) * crossing->time,
                                  p[2] + (p[3] - p[2]) * crossing->u + (p[4] - p[2]) * crossing->v) < 1e-9);
    }
}

TEST_CASE("the oracle takes no three points in a line for a face", "[geometry]") {
    Dice dice(7);
    for (int round = 0; round < 2000; ++round) {
        const Pose pose = dice.pose(3);
        const Blob sail =
            blobs_of(Shape::make_hull({{1, -1, 0}, {0, 0, 0}, {-1, 1, 0}, {-1, 1, -1}}), pose).front();
        // Beyond the corner at one end of the line, and then beside the line's middle.
        const Vec3 off = dice.between({-0.5, 0.1, 0.1}, {-0.1, 0.5, 0.5});
        CAPTURE(round);
        REQUIRE(oracle_distance(speck_at(pose.to_world(Vec3(-1, 1, 0) + off)), sail) ==
                Approx(glm::length(off)));
        REQUIRE_FALSE(oracle_touches(speck_at(pose.to_world({0.2, 0.2, 0.3})), {sail}, 1).at(0).face);
    }
}

TEST_CASE("distances to a plane", "[geometry]") {
    CHECK(distance_to_plane({5, -2, 1}, {0, 1, 0}, {0, 1, 0}) == -3);
    CHECK(segment_distance_to_plane({0, -2, 0}, {1, -5, 0}, {0, 1, 0}, {0, 1, 0}) == 3);
    CHECK(segment_distance_to_plane({0, -2, 0}, {1, 5, 0}, {0, 1, 0}, {0, 1, 0}) == 0);
}

TEST_CASE("a hull with large flat sides is closed and holds all its points", "[geometry]") {
    Dice dice(6);
    for (int round = 0; round < 36; ++round) {
        const Pose pose = dice.pose(50, round % 2 == 0);
        const int sides = 40 + dice.below(200);
        const double top = dice.one_of({1.0, 1.0, 0.4, 0.0}); // a cylinder, a tub or a cone
        std::vector<Vec3> points;
        for (int i = 0; i < sides; ++i) {
            const Vec3 rim = rotation_from_degrees({0, 360.0 * i / sides, 0}) * Vec3(2, 0, 0);
            for (const Vec3& point : {rim, rim * top + Vec3(0, 1, 0), rim * dice.between(0, 1)})
                points.push_back(pose.to_world(point));
        }
        CAPTURE(round);
        check_hull_of(points);
    }
}

TEST_CASE("a convex hull is closed and holds all its points", "[geometry]") {
    Dice dice(5);
    for (int round = 0; round < 300; ++round) {
        const Pose pose = dice.pose(50);
        std::vector<Vec3> points{pose.to_world({0, 0, 0}), pose.to_world({1, 0, 0}), pose.to_world({0, 1, 0}),
                                 pose.to_world({0, 0, 1})};
        for (int i = dice.below(60); i > 0; --i)
            points.push_back(pose.to_world(round % 2 == 0 ? glm::round(dice.within(1.49)) : dice.within(2)));
        CAPTURE(round);
        check_hull_of(points);
    }
    CHECK(convex_hull({{0, 0, 0}, {2, 0, 0}, {1, 0, 0}, {1, 0, 1}, {2, 0, 2}, {0, 0, 2}}).vertices.size() ==
          4);
}

} // namespace pushback::test
