#include "core/geometry/vertex_tree.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/oracle.hpp"

namespace pushback::test {
namespace {

struct RandomPair {
    Shape a;
    Shape b;
    Pose pose_a;
    Pose pose_b;
    Blob blob_a;
    std::vector<Blob> blobs_b;

    RandomPair(Dice& dice, ShapeKind kind_a, ShapeKind kind_b, int round) {
        const bool tidy = round % 2 == 0;
        const Vec3 offset = round % 5 == 0 ? Vec3(1e6, -3e5, 7e5) : Vec3(0);
        a = dice.shape(kind_a, tidy);
        b = dice.shape(kind_b, tidy);
        pose_a = dice.pose(1.5, tidy);
        pose_b = dice.pose(0.5, tidy);
        pose_a.position += offset;
        pose_b.position += offset;
        blob_a = blobs_of(a, pose_a).front();
        blobs_b = blobs_of(b, pose_b);
    }

    double gap_after(const Vec3& move) const {
        return oracle_distance(blobs_of(a, {pose_a.position + move, pose_a.rotation}).front(), blobs_b, 1e9);
    }
};

template <typename Check>
void for_random_pairs(std::uint64_t seed, int rounds, const Check& check) {
    Dice dice(seed);
    for (const ShapeKind kind_a : all_shape_kinds) {
        if (kind_a == ShapeKind::mesh) continue;
        for (const ShapeKind kind_b : all_shape_kinds) {
            for (int round = 0; round < rounds; ++round) {
                CAPTURE(static_cast<int>(kind_a), static_cast<int>(kind_b), round);
                check(RandomPair(dice, kind_a, kind_b, round), dice);
            }
        }
    }
}

} // namespace

TEST_CASE("every pair's gap, normal and point agree with the oracle", "[geometry]") {
    int overlapping = 0;
    for_random_pairs(1, 400, [&](const RandomPair& pair, Dice& /*dice*/) {
        const Contact contact = separation(pair.a, pair.pose_a, pair.b, pair.pose_b);
        REQUIRE(contact.distance == Approx(pair.gap_after(Vec3(0))).epsilon(0).margin(1e-7));
        REQUIRE(glm::length(contact.normal) == Approx(1).epsilon(1e-9));
        REQUIRE(overlap(pair.a, pair.pose_a, pair.b, pair.pose_b).has_value() == (contact.distance < 0));
        overlapping += contact.distance < 0 ? 1 : 0;

        // The point is on B, and moving A by the depth along the normal leaves it just touching there.
        const Blob point = blobs_of(Shape::make_sphere(0), {contact.point}).front();
        const Blob moved =
            blobs_of(pair.a, {pair.pose_a.position + contact.normal * contact.depth(), pair.pose_a.rotation})
                .front();
        REQUIRE(std::abs(oracle_distance(point, pair.blobs_b, 1)) < 1e-6);
        REQUIRE(std::abs(oracle_distance(point, moved)) < 1e-6);
        if (pair.b.kind != ShapeKind::mesh) REQUIRE(std::abs(oracle_distance(moved, pair.blobs_b, 1)) < 1e-6);
    });
    CHECK(overlapping > 2000);
}

TEST_CASE("every pair's sweep stops at the first touch, and misses only what it never enters", "[geometry]") {
    int hits = 0;
    for_random_pairs(2, 200, [&](const RandomPair& pair, Dice& dice) {
        const Vec3 aim = pair.pose_b.position - pair.pose_a.position + dice.within(1);
        const Vec3 move = dice.chance(0.4) ? glm::round(aim) : aim * dice.one_of({0.5, 2.0, 300.0});
        const std::optional<Impact> impact = sweep(pair.a, pair.pose_a, move, pair.b, pair.pose_b);
        if (pair.gap_after(Vec3(0)) < -1e-7) {
            REQUIRE(impact);
            REQUIRE(impact->time == 0);
            return;
        }
        const Vec3 made = move * (impact ? impact->time : 1.0);
        REQUIRE(oracle_distance(swept_blob(pair.blob_a, made), pair.blobs_b, 0) > -1e-7);
        if (!impact) return;
        ++hits;
        REQUIRE(std::abs(pair.gap_after(made)) < 1e-7);
        // Shapes with no thickness cannot be deep in each other, so check that they had not met earlier.
        if (pair.gap_after(Vec3(0)) > 1e-3 && glm::dot(impact->contact.normal, glm::normalize(move)) < -1e-2)
            REQUIRE(oracle_distance(swept_blob(pair.blob_a, made - glm::normalize(move) * 1e-3), pair.blobs_b,
                                    1) > 1e-6);
    });
    CHECK(hits > 1500);
}

TEST_CASE("the tree of a hull's vertices finds what a plain search does, ties too", "[geometry]") {
    Dice dice(3);
    for (const int count : {1, 16, 17, 300, 2000}) {
        std::vector<Vec3> points(count);
        for (Vec3& point : points)
            point = count == 300 ? glm::round(dice.within(3)) : dice.within(3);
        const VertexTree tree(points);
        for (int round = 0; round < 200; ++round) {
            CAPTURE(count, round);
            const Vec3 way = round % 2 == 0 ? glm::round(dice.within(1.4)) : dice.within(1);
            const auto along = [&](const Vec3& point) { return glm::dot(point, way); };
            REQUIRE(tree.farthest(way) == *std::ranges::max_element(points, {}, along));
        }
    }
}

TEST_CASE("coincident and parallel shapes part the shortest way", "[geometry]") {
    const Shape capsule = Shape::make_capsule(0.3, 1.8);
    const Contact beside = separation(capsule, {{0.5, 0, 0}}, capsule, {});
    CHECK(beside.depth() == Approx(0.1));
    CHECK(beside.normal == Vec3(1, 0, 0));
    CHECK(beside.point.y == Approx(0).margin(1e-12));

    const Contact same = separation(capsule, {}, capsule, {});
    CHECK(same.depth() == Approx(0.6));
    CHECK(same.normal.y == Approx(0).margin(1e-12));

    CHECK(separation(Shape::make_sphere(1), {}, Shape::make_sphere(2), {}).depth() == Approx(3));
    CHECK_FALSE(sweep(capsule, {{1, 0, 0}}, Vec3(0), capsule, {}));
}

TEST_CASE("a mesh names the triangle that is met", "[geometry]") {
    const Shape mesh =
        Shape::make_mesh({{{0, 0, 0}, {0, 0, 4}, {4, 0, 4}, {4, 0, 0}}, {{0, 0, 1}, {0, 1, 2}, {0, 2, 3}}});
    const std::optional<Impact> impact = sweep(Shape::make_sphere(0.5), {{3, 2.5, 1}}, {0, -4, 0}, mesh, {});
    REQUIRE(impact);
    CHECK(impact->time == Approx(0.5));
    CHECK(impact->contact.triangle == 2);
}

} // namespace pushback::test
