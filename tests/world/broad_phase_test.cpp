#include "pushback/world.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/dice.hpp"

namespace pushback::test {
namespace {

std::vector<Collider> scattered_colliders(Dice& dice, int count, const Vec3& offset) {
    std::vector<Collider> colliders{{Shape::make_box({300, 1, 300}), {offset - Vec3(0, 6, 0)}}};
    for (int i = 0; i < count; ++i) {
        colliders.push_back({dice.shape(all_shape_kinds[i % 7], i % 3 == 0), dice.pose(7, i % 3 == 0)});
        colliders.back().pose.position += offset;
    }
    return colliders;
}

/// The first hit by testing every collider, with no world at all.
std::optional<double> first_time(const std::vector<Collider>& colliders, const Shape& shape, const Pose& pose,
                                 const Vec3& move) {
    std::optional<double> first;
    for (const Collider& collider : colliders)
        if (const std::optional<Impact> hit = sweep(shape, pose, move, collider.shape, collider.pose))
            first = std::min(first.value_or(1), hit->time);
    return first;
}

} // namespace

TEST_CASE("every culling gives the answers of brute force", "[world]") {
    const Vec3 offset = GENERATE(Vec3(0), Vec3(-1e6, 4e5, 1e6));
    Dice dice(6);
    const std::vector<Collider> colliders = scattered_colliders(dice, 150, offset);
    std::vector<World> worlds;
    for (const Culling method : {Culling::none, Culling::tree, Culling::distance, Culling::grid})
        worlds.emplace_back(colliders, CullingSettings{method, 2.5});
    World& added = worlds.emplace_back();
    for (const Collider& collider : colliders)
        added.add(collider);

    int hits = 0;
    for (int round = 0; round < 300; ++round) {
        const Shape shape = dice.shape(mover_kinds[round % 3]);
        Pose pose = dice.pose(10);
        pose.position += offset;
        const Vec3 move = round % 4 == 0 ? Vec3(0, -9, 0) : dice.within(8);
        const std::optional<double> shape_time = first_time(colliders, shape, pose, move);
        const std::optional<double> line_time = first_time(colliders, Shape::make_sphere(0), pose, move);
        const auto overlapping = std::ranges::count_if(
            colliders, [&](const Collider& c) { return overlap(shape, pose, c.shape, c.pose).has_value(); });
        hits += shape_time && line_time ? 1 : 0;
        for (const World& world : worlds) {
            CAPTURE(round, &world - worlds.data());
            const std::optional<WorldHit> cast = world.cast_shape(shape, pose, move);
            const std::optional<WorldHit> line = world.cast_line(pose.position, pose.position + move);
            REQUIRE((cast ? cast->time : 2) == shape_time.value_or(2));
            REQUIRE((line ? line->time : 2) == Approx(line_time.value_or(2)).margin(1e-7));
            if (cast) REQUIRE(cast->collider == worlds[0].cast_shape(shape, pose, move)->collider);
            std::vector<WorldHit> found = world.overlaps(shape, pose);
            found.erase(std::ranges::unique(found, {}, &WorldHit::collider).begin(), found.end());
            REQUIRE(std::ssize(found) == overlapping);
            REQUIRE(world.parts_in(bounds(shape, pose)) == worlds[0].parts_in(bounds(shape, pose)));
        }
    }
    CHECK(hits > 60);
}

TEST_CASE("a world that is changed step by step answers as one built afresh", "[world]") {
    Dice dice(7);
    std::vector<Collider> colliders = scattered_colliders(dice, 100, Vec3(0));
    World changed(colliders);
    int hits = 0;
    for (int step = 0; step < 60; ++step) {
        changed.begin_step();
        for (int edit = 0; edit < 40; ++edit) {
            const auto id = static_cast<ColliderId>(1 + dice.below(static_cast<int>(colliders.size()) - 1));
            const Collider fresh{dice.shape(all_shape_kinds[edit % 7]), dice.pose(7)};
            Pose& pose = colliders[id].pose;
            if (edit < 2) {
                changed.add(colliders.emplace_back(fresh));
            } else if (edit < 4) {
                colliders[id] = fresh;
                changed.replace(id, fresh);
            } else if (edit < 10) {
                pose = fresh.pose;
                changed.place(id, pose);
            } else {
                pose.position += dice.within(0.4);
                if (edit % 3 == 0) pose.rotation = fresh.pose.rotation;
                changed.move(id, pose);
            }
        }
        const World afresh(colliders, {Culling::none});
        for (int round = 0; round < 12; ++round) {
            CAPTURE(step, round);
            const Shape shape = dice.shape(mover_kinds[round % 3]);
            const Pose pose = dice.pose(10);
            const Vec3 move = dice.within(8);
            const WorldHit found = changed.cast_shape(shape, pose, move).value_or(WorldHit{});
            const WorldHit wanted = afresh.cast_shape(shape, pose, move).value_or(WorldHit{});
            REQUIRE(found.collider == wanted.collider);
            REQUIRE(found.time == wanted.time);
            REQUIRE(changed.parts_in(bounds(shape, pose)) == afresh.parts_in(bounds(shape, pose)));
            hits += found.collider != no_collider ? 1 : 0;
        }
    }
    CHECK(hits > 300);
}

TEST_CASE("moved and added colliders that are far away are not tested", "[world]") {
    World world(std::vector<Collider>(1000, {Shape::make_box(Vec3(1))}));
    for (int i = 0; i < 1000; ++i) {
        world.move(static_cast<ColliderId>(i), {{4 * i, 0, 20}});
        world.add({Shape::make_box(Vec3(1)), {{4 * i, 0, 40}}});
    }
    const CullingReport report = world.explain_culling({{39, 0, 39}, {41, 1, 41}});
    CHECK(report.candidates == std::vector<Part>{{1010}});
    CHECK(report.tests < 40);
}

TEST_CASE("a culling report counts what was tested", "[world]") {
    std::vector<Collider> row(100, {Shape::make_box(Vec3(1))});
    for (int i = 0; i < 100; ++i)
        row[i].pose.position = {4 * i + 2, 0, 2};
    const Aabb region{{41, 0, 1}, {43, 1, 3}};
    const auto report = [&](Culling method) { return World(row, {method, 4}).explain_culling(region); };
    CHECK(report(Culling::none).candidates.size() == 100);
    CHECK(report(Culling::distance).tests == 100);
    CHECK(report(Culling::grid).cells.size() == 1);
    CHECK(report(Culling::tree).tests < 40);
    for (const Culling method : {Culling::distance, Culling::grid, Culling::tree})
        CHECK(report(method).candidates == std::vector<Part>{{10}});
}

TEST_CASE("changing a copy of a world leaves the original alone", "[world]") {
    const World original({{Shape::make_box(Vec3(2)), {{5, 0, 0}}}, {Shape::make_sphere(1), {{9, 0, 0}}}});
    const auto first = [](const World& world) {
        return world.cast_line(Vec3(0), {10, 0, 0}).value_or(WorldHit{});
    };
    World copy = original;
    copy.place(1, {{2, 0, 0}});
    CHECK(first(copy).time == Approx(0.1));
    copy.set_surface(1, {attribute::skip});
    CHECK(first(copy).collider == 0);
    copy.remove(0);
    CHECK(first(copy).collider == no_collider);
    CHECK(first(original).time == Approx(0.4));
    CHECK_THROWS_AS(copy.remove(2), std::out_of_range);
}

TEST_CASE("the tree copes with colliders in one place, and ever closer together", "[world]") {
    std::vector<Collider> colliders(3000, {Shape::make_sphere(1e-30)});
    for (int i = 0; i < 120; ++i)
        colliders[i].pose.position.x = std::ldexp(1.0, 20 - i);
    CHECK(World(colliders).parts_in({Vec3(-1e7), Vec3(1e7)}).size() == colliders.size());
}

} // namespace pushback::test
