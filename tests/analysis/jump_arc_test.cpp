#include "core/analysis/reach/jump_arc.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/courses.hpp"
#include "tests/support/dice.hpp"

#include <algorithm>

namespace pushback::test {
namespace {

/// A quay whose edge runs along Z at x = 0, with its top at y = 0.
Scene quay_scene(const std::vector<Object>& others = {}) {
    Scene scene = walking_scene(others);
    scene.objects[0] = block("quay", {-8, -1, -2}, {0, 0, 2});
    scene.movers[0].input.clear();
    return scene;
}

/// From stiff and plain to slow to start, forgiving and barely steered in the air.
void give_character(Scene& scene, int kind) {
    Mover& hero = scene.movers[0];
    if (kind == 1) {
        hero.character = {.walk_speed = 5,
                          .run_speed = 7,
                          .jump_height = 1.6,
                          .time_to_apex = 0.38,
                          .fall_multiplier = 1.8,
                          .jump_cut = 0.45,
                          .coyote_time = 0.1};
        hero.solver.foot = Foot::flat;
        hero.solver.acceleration = 60;
    } else if (kind == 2) {
        hero.shape = Shape::make_box({0.6, 1.8, 0.6});
        hero.character = {.walk_speed = 3, .run_speed = 9, .jump_height = 1, .coyote_time = 0.2};
        hero.solver.acceleration = 4;
        hero.solver.air_control = 0.1;
        scene.settings.rate = 30;
    }
}

JumpReach jumps_from_quay(const Scene& scene) {
    const Simulation start(scene);
    const Edge edge = nearest_edge(start.world(), {}, {-0.2, 0, 0}).value();
    return measure_jumps(start.world(),
                         {start.body(0), scene.movers[0].character, scene.settings, scene.pits}, edge);
}

/// A run of the whole scene, whose hero has these presses as its keys.
Simulation run_with(Scene scene, const Presses& presses) {
    Mover& hero = scene.movers[0];
    hero.position = presses.start;
    for (const int frame : {0, presses.jump, presses.release, presses.stop})
        if (frame != Presses::never)
            hero.input.push_back(
                {.frame = frame, .stick = presses.at(frame).stick, .buttons = presses.at(frame).held});
    scene.settings.frames = static_cast<int>(30 * scene.settings.rate);
    return Simulation(scene);
}

/// Whether the hero comes to stand on the second object.
bool presses_land(const Scene& scene, const Presses& presses) {
    Simulation run = run_with(scene, presses);
    const MoverState& state = run.frame().movers[0].state;
    while (run.frame().number < 12 * scene.settings.rate && state.position.y > -6) {
        run.step();
        if (state.grounded() && state.support.collider == 1) return true;
    }
    return false;
}

/// Runs from the back of the quay, and tries a jump in every frame.
bool any_jump_lands(const Scene& scene) {
    for (const bool runs : {false, true})
        for (int frame = 0; frame < 4 * scene.settings.rate; ++frame)
            if (presses_land(scene, {{-7.95, 0.91, 0}, {1, 0}, runs, frame})) return true;
    return false;
}

} // namespace

TEST_CASE("An edge is found on a turned platform, and a wall is none", "[jump_arc]") {
    Object slab = block("slab", {-2, -1, -3}, {2, 0, 3});
    slab.rotation.y = 33;
    const Pose pose = slab.pose();
    const World world(
        {{slab.shape, pose}, {Shape::make_box({1, 2, 6}), {pose.to_world({-1.5, 1, 0}), pose.rotation}}});
    const Edge edge = nearest_edge(world, {}, pose.to_world({-0.8, 0.5, 0.1})).value();
    CHECK(glm::distance(edge.point, pose.to_world({2, 0.5, 0.1})) < 1e-3);
    CHECK(glm::distance(edge.out, pose.rotation * Vec3(1, 0, 0)) < 1e-3);
    const auto [left, right] = edge_ends(world, {}, edge);
    CHECK(pose.to_local(left).z == Approx(-3).margin(0.06));
    CHECK(pose.to_local(right).z == Approx(3).margin(0.06));
    CHECK_FALSE(nearest_edge(World({{Shape::make_box({20, 2, 20})}}), {}, {0, 1, 0}));
}

TEST_CASE("The arcs follow the character's numbers and the level", "[jump_arc]") {
    Scene scene = quay_scene();
    Mover& hero = scene.movers[0];
    hero.solver.foot = Foot::flat;
    const double aloft = 2 * std::sqrt(2 * 1.25 / 9.81);
    const JumpReach plain = jumps_from_quay(scene);
    CHECK(plain.walking->height == Approx(1.25).margin(0.005));
    // It takes off within a step of where its footprint leaves the edge.
    CHECK(plain.walking->length == Approx(0.3 + 4 * aloft).margin(4.0 / 60));
    CHECK(plain.running->length == Approx(0.3 + 8 * aloft).margin(8.0 / 60));
    CHECK(plain.region.size() == 13);

    SECTION("coyote time") {
        hero.character.coyote_time = 0.1;
        CHECK(jumps_from_quay(scene).running->height == Approx(1.25).margin(0.005));
        CHECK(jumps_from_quay(scene).running->length == Approx(plain.running->length + 0.7).margin(0.15));
    }
    SECTION("a run-up too short to get up to speed") {
        hero.solver.acceleration = 1;
        hero.solver.air_control = 0;
        CHECK(jumps_from_quay(scene).running->length == Approx(0.3 + std::sqrt(2 * 8.3) * aloft).margin(0.1));
    }
    SECTION("a ceiling") {
        scene.objects.push_back(block("roof", {-8, 2.3, -2}, {9, 3, 2}));
        CHECK(jumps_from_quay(scene).running->height == Approx(0.48).margin(0.01));
    }
    SECTION("no gravity, speed or jump") {
        scene.settings.gravity = 0;
        hero.character = {0, 0, 0, 0};
        CHECK(jumps_from_quay(scene).running->height == Approx(0).margin(1e-6));
    }
}

TEST_CASE("What is called in reach is reached, and what is not is not", "[jump_arc]") {
    const int kind = GENERATE(0, 1, 2);
    int reached = 0;
    int missed = 0;
    for (const double gap : {1.0, 3.5, 6.0, 9.0}) {
        for (const double top : {-1.5, 0.0, 0.9, 2.2}) {
            CAPTURE(kind, gap, top);
            Scene scene = quay_scene({block("ledge", {gap, top - 1, -2}, {gap + 1.5, top, 2})});
            give_character(scene, kind);
            const std::vector<JumpTarget> targets = jumps_from_quay(scene).targets;
            if (targets.empty()) {
                CHECK_FALSE(any_jump_lands(scene));
            } else if (const JumpTarget& target = targets[0]; target.flight) {
                ++reached;
                CHECK(presses_land(scene, target.flight->presses));
            } else {
                ++missed;
                CAPTURE(target.too_far, target.too_high);
                REQUIRE(target.too_far + target.too_high > 0);
                const auto moved = [&](double lower, double nearer) {
                    Scene other = scene;
                    other.objects[1].position -= Vec3(std::max(nearer, 0.0), std::max(lower, 0.0), 0);
                    return other;
                };
                const Scene mended = moved(target.too_high, target.too_far);
                CHECK(presses_land(mended, jumps_from_quay(mended).targets.at(0).flight.value().presses));
                // Where the run begins shifts the last take-off by up to a stride.
                const double stride = scene.movers[0].character.run_speed / scene.settings.rate;
                if (target.too_far > stride)
                    CHECK_FALSE(any_jump_lands(moved(target.too_high, target.too_far - stride)));
                if (target.too_high > 0.05)
                    CHECK_FALSE(any_jump_lands(moved(target.too_high - 0.05, target.too_far)));
            }
        }
    }
    CHECK(reached >= 5);
    CHECK(missed >= 5);
}

TEST_CASE("Any character's arcs are the paths that a simulation takes", "[jump_arc]") {
    int reached = 0;
    int mended = 0;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        const Vec3 corner = dice.between({1.5, -3, -6}, {8, 1.5, 3});
        Scene scene = quay_scene({block("ledge", corner, corner + dice.between({0.5, 1, 0.5}, {3, 1, 3}))});
        scene.objects[1].rotation = {0, dice.between(0, 90), dice.one_of({0, 0, 12})};
        scene.objects[1].one_way = dice.chance(0.3);
        scene.settings.rate = dice.one_of({30, 60, 144});
        Mover& hero = scene.movers[0];
        hero.shape = dice.one_of({hero.shape, Shape::make_sphere(0.4), Shape::make_box({0.5, 1.5, 0.5})});
        hero.solver.foot = dice.one_of({Foot::round, Foot::flat});
        hero.solver.acceleration = dice.one_of({0, 8, 60});
        hero.character = {.walk_speed = dice.between(2, 6),
                          .run_speed = dice.between(6, 10),
                          .jump_height = dice.between(0.5, 2.5),
                          .time_to_apex = dice.one_of({0.0, 0.3, 0.5}),
                          .fall_multiplier = dice.between(1, 2),
                          .jump_cut = dice.between(0.3, 1),
                          .coyote_time = dice.one_of({0.0, 0.1, 0.2})};
        const JumpReach reach = jumps_from_quay(scene);
        const double to_feet = bounds(hero.shape, {}).min.y - hero.solver.skin;
        for (const JumpArc& arc : {reach.walking.value(), reach.running.value()}) {
            Simulation run = run_with(scene, arc.flight.presses);
            int frame = arc.flight.first_frame;
            for (const Vec3& feet : arc.flight.feet) {
                run.run_to(frame++);
                REQUIRE(run.frame().movers[0].state.position + Vec3(0, to_feet, 0) == feet);
            }
        }
        const JumpTarget target = reach.targets.empty() ? JumpTarget{} : reach.targets[0];
        if (target.flight) {
            ++reached;
            CHECK(presses_land(scene, target.flight->presses));
            continue;
        }
        if (target.too_far + target.too_high > 0) {
            ++mended;
            Scene moved = scene;
            moved.objects[1].position -= target.way * target.too_far + Vec3(0, target.too_high, 0);
            const std::optional<Flight> flight = jumps_from_quay(moved).targets.at(0).flight;
            CHECK((flight && presses_land(moved, flight->presses)));
        }
        // Where the run begins shifts the last take-off by up to a stride.
        scene.objects[1].position.x += hero.character.run_speed / scene.settings.rate;
        CHECK_FALSE(any_jump_lands(scene));
    }
    CHECK(reached >= 10);
    CHECK(mended >= 10);
}

TEST_CASE("Flush ground in front of a platform does not make it any further", "[jump_arc]") {
    const Object far = block("far", {10, -1, -2}, {12, 0, 2});
    const double alone = jumps_from_quay(quay_scene({far})).targets.at(0).too_far;
    const Scene joined = quay_scene({block("near", {3, -1, -2}, {10, 0, 2}), far});
    CHECK(alone > 0.5);
    // Alone, its rim is caught from a little below.
    CHECK(jumps_from_quay(joined).targets.at(1).too_far == Approx(alone).margin(0.5));
}

TEST_CASE("A platform off to the side is jumped to from the edge's end", "[jump_arc]") {
    const Scene scene = quay_scene({block("ledge", {5, -1, 7}, {7, 0, 9})});
    const Flight flight = jumps_from_quay(scene).targets.at(0).flight.value();
    CHECK(flight.feet[0].z > 1.5);
    CHECK(presses_land(scene, flight.presses));
}

TEST_CASE("A wall in the way is named, and ground in a pit is not offered", "[jump_arc]") {
    Scene scene = quay_scene({block("ledge", {3, -1, -2}, {5, 0, 2}), block("wall", {1, -4, -9}, {1.2, 9, 9}),
                              block("lava", {0, -3, -2}, {1, -2, 2})});
    CHECK(jumps_from_quay(scene).targets.size() == 2);
    scene.pits.push_back({"pit", {0.5, -1.5, 0}, Vec3(0), {1, 1.5, 4}});
    const std::vector<JumpTarget> targets = jumps_from_quay(scene).targets;
    REQUIRE(targets.size() == 1);
    CHECK_FALSE(targets[0].flight);
    CHECK(targets[0].obstacle == 2);
}

TEST_CASE("Each patch of a mesh is judged as the box that it copies", "[jump_arc]") {
    const Scene boxes =
        quay_scene({block("near", {3, -1, -2}, {4, 0.5, -1}), block("far", {10, -1, -2}, {12, 0, 2}),
                    block("high", {3, -1, 1}, {4, 2.2, 2})});
    TriangleMesh level;
    for (const Object& box : boxes.objects) {
        std::vector<Vec3> corners(8);
        for (int i = 0; i < 8; ++i)
            corners[i] = box.position + box.shape.size * (Vec3(i % 2, i >> 1 & 1, i >> 2) - 0.5);
        const TriangleMesh hull = convex_hull(corners);
        const auto first = static_cast<std::uint32_t>(level.vertices.size());
        level.vertices.insert(level.vertices.end(), hull.vertices.begin(), hull.vertices.end());
        for (const auto& [a, b, c] : hull.triangles)
            level.triangles.push_back({first + a, first + b, first + c});
    }
    Scene mesh = boxes;
    mesh.objects = {Object{{"level", Shape::make_mesh(level)}}};
    const std::vector<JumpTarget> expected = jumps_from_quay(boxes).targets;
    const std::vector<JumpTarget> found = jumps_from_quay(mesh).targets;
    REQUIRE(expected.size() == 3);
    REQUIRE(found.size() == 3);
    for (const JumpTarget& box : expected) {
        const JumpTarget& patch = std::ranges::min(
            found, {}, [&](const JumpTarget& l) { return glm::distance(l.place, box.place); });
        CHECK(patch.flight.has_value() == (box.collider == 1));
        CHECK(patch.too_far == Approx(box.too_far).margin(0.02));
        CHECK(patch.too_high == Approx(box.too_high).margin(0.02));
    }
}

} // namespace pushback::test
