// Among many movers, only those nearby are tested. That must change nothing.
#include "core/analysis/json/frame_json.hpp"
#include "core/simulation/neighbours.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/courses.hpp"
#include "tests/support/dice.hpp"

#include <algorithm>
#include <set>

namespace pushback::test {
namespace {

/// Walkers that pass through each other, with sight, blows and traps, some of which they carry.
Scene busy_yard(std::uint64_t seed) {
    Dice dice(seed);
    Scene scene = walking_scene();
    scene.settings.frames = 40;
    const Mover walker = std::exchange(scene.movers, {})[0];
    for (int i = 0; i < 24; ++i) {
        Mover& mover = scene.movers.emplace_back(walker);
        mover.id = "m" + std::to_string(i);
        mover.solid = false;
        mover.position += dice.within(4) * Vec3(1, 0, 1);
        mover.input = {{0, dice.heading() * dice.one_of({1.0, 5.0, 40.0})}};
        mover.hazard.sights = {{.range = dice.between(1, 5), .angle = 200}};
        mover.hazard.attacks = {{.thrust = {0, 0, 9}, .first = 2, .last = 2 + dice.below(9)}};
        scene.hazard.traps.push_back({.id = "t" + std::to_string(i),
                                      .shape = Shape::make_box(dice.between(Vec3(0.1), Vec3(2))),
                                      .position = mover.position + dice.within(1),
                                      .parent = i % 2 == 0 ? mover.id : ""});
    }
    return scene;
}

using Happening = std::tuple<int, EventKind, std::string, std::string>;

std::set<Happening> happenings(const Scene& scene, Looks looks) {
    std::set<Happening> all;
    for (Simulation run(std::make_shared<const Scene>(scene), looks); !run.finished(); run.step())
        for (const Event& event : run.frame().events)
            all.emplace(run.frame().number, event.kind, event.subject, event.source);
    return all;
}

std::string frame_text(const Simulation& run) {
    JsonWriter json;
    write_frame_json(json, run.scene(), run.frame());
    return json.text();
}

} // namespace

TEST_CASE("what happens among many movers is what happens to each two", "[multitude]") {
    const Scene scene = busy_yard(1);
    std::set<Happening> by_pairs;
    for (std::size_t a = 0; a < scene.movers.size(); ++a)
        for (std::size_t b = 0; b < a; ++b) {
            Scene pair = scene;
            pair.movers = {scene.movers[b], scene.movers[a]};
            pair.hazard.traps = {scene.hazard.traps[b], scene.hazard.traps[a]};
            by_pairs.merge(happenings(pair, Looks::all));
        }
    CHECK(happenings(scene, Looks::in_range) == by_pairs);
    for (const EventKind kind :
         {EventKind::trap_enter, EventKind::trap_leave, EventKind::sight, EventKind::hit})
        CHECK(std::ranges::count(by_pairs, kind, [](const Happening& it) { return std::get<1>(it); }) > 10);
}

TEST_CASE("the neighbours that are kept from step to step miss no pair", "[multitude]") {
    Dice dice(5);
    std::vector<Aabb> reaches(40);
    std::vector<Vec3> steps(reaches.size());
    for (std::size_t i = 0; i < reaches.size(); ++i) {
        reaches[i] = shifted({Vec3(-1), Vec3(1)}, dice.within(8));
        steps[i] = dice.within(0.1);
    }
    Neighbours neighbours;
    int pairs = 0;
    for (int frame = 0; frame < 200; ++frame) {
        for (std::size_t i = 0; i < reaches.size(); ++i)
            reaches[i] = shifted(reaches[i], dice.chance(0.001) ? dice.within(8) : steps[i]);
        neighbours.update(reaches);
        for (std::uint32_t a = 0; a < reaches.size(); ++a)
            for (std::uint32_t b = 0; b < reaches.size(); ++b) {
                if (a == b || !meets(reaches[a], reaches[b])) continue;
                REQUIRE(std::ranges::binary_search(neighbours.of(a), b));
                ++pairs;
            }
    }
    CHECK(pairs > 1000);
}

TEST_CASE("small movers keep no more neighbours than large ones that stand as far apart", "[multitude]") {
    const auto kept_by_middle = [](double width) {
        std::vector<Aabb> reaches;
        for (int x = -15; x <= 15; ++x)
            for (int z = -15; z <= 15; ++z)
                reaches.push_back(shifted({Vec3(0), Vec3(width)}, Vec3(x, 0, z) * (1.3 * width)));
        Neighbours neighbours;
        neighbours.update(reaches);
        return neighbours.of(reaches.size() / 2).size();
    };
    CHECK(kept_by_middle(0.1) == kept_by_middle(1));
}

TEST_CASE("a frame lists every look unless it is asked not to, and its JSON always does", "[multitude]") {
    const auto scene = std::make_shared<const Scene>(busy_yard(2));
    const std::size_t pairs = scene->movers.size() * (scene->movers.size() - 1);
    Simulation all(scene);
    for (Simulation near(scene, Looks::in_range); !near.finished(); near.step(), all.step()) {
        REQUIRE(all.frame().hazard.looks.size() == pairs);
        REQUIRE(near.frame().hazard.looks.size() < pairs / 2);
        REQUIRE(frame_text(near) == frame_text(all));
    }
}

TEST_CASE("a mover that respawns from inside a trap leaves it", "[multitude]") {
    Scene scene = walking_scene();
    scene.movers[0].respawns = true;
    scene.pits = {{.id = "pit", .position = {5, 1, 0}, .size = Vec3(1)}};
    scene.hazard.traps = {{.id = "trap", .position = {5, 1, 0}}};
    const std::set<Happening> all = happenings(scene, Looks::all);
    const auto respawn =
        std::ranges::find(all, EventKind::respawn, [](const Happening& it) { return std::get<1>(it); });
    REQUIRE(respawn != all.end());
    CHECK(all.contains({std::get<0>(*respawn) + 1, EventKind::trap_leave, "hero", "trap"}));
}

TEST_CASE("a pile of movers is refused with its cause, unless they pass through each other", "[multitude]") {
    Scene scene = walking_scene();
    scene.movers.resize(400, scene.movers[0]);
    CHECK_FALSE(Simulation(scene).frame().failure);
    scene.movers.push_back(scene.movers[0]);
    CHECK(Simulation(scene)
              .frame()
              .failure.value_or(ControllerFailure())
              .message.starts_with("401 solid movers start on one spot with \"hero\""));
    scene.movers[7].solid = false;
    CHECK_FALSE(Simulation(scene).frame().failure);
}

TEST_CASE("a mesh as fine as dust is refused with its cause, but not one that a fast mover only crosses",
          "[multitude]") {
    const auto failure = [](double cell, double speed) {
        constexpr std::uint32_t side = 170;
        TriangleMesh mesh;
        for (std::uint32_t i = 0; i < side * side; ++i) {
            const std::uint32_t row = i / side;
            mesh.vertices.emplace_back(i % side * cell, 0, row * cell);
            if (i % side == side - 1 || row == side - 1) continue;
            mesh.triangles.insert(mesh.triangles.end(),
                                  {{i, i + side, i + 1}, {i + 1, i + side, i + side + 1}});
        }
        Scene scene = walking_scene();
        scene.objects = {{{"level", Shape::make_mesh(mesh)}}};
        scene.movers[0].position.y += 0.001;
        scene.movers[0].input = {{0, Vec3(speed, 0, speed)}};
        Simulation run(scene);
        run.step();
        CHECK(run.frame().movers[0].result.candidates > 50'000);
        return run.frame().failure.value_or(ControllerFailure()).message;
    };
    const std::string message = failure(0.001, 0);
    CHECK(message.starts_with("\"hero\" has 57122 triangles"));
    CHECK(message.find("Is \"level\" at the right scale?") != std::string::npos);
    CHECK(failure(0.05, 500).empty());
}

} // namespace pushback::test
