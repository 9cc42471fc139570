#include "core/analysis/expect/expectations.hpp"
#include "core/analysis/words/event_words.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/courses.hpp"
#include "tests/support/paths.hpp"

namespace pushback {
namespace {

/// With no gravity, so that movers need no ground.
Scene weightless_scene(const std::string& lists) {
    return parse_scene(R"({"format": "pushback-scene", "version": 1, "settings": {"gravity": 0},)" + lists +
                       "}");
}

std::string runner_at(double speed, const std::string& more = "") {
    return R"({"id": "hero", "shape": "sphere", "radius": 0.25, "input": [{"frame": 0, "velocity": [)" +
           std::to_string(speed) + ", 0, 0]}]" + more + "}";
}

using EventLog = std::vector<std::string>;

EventLog events_until(Simulation& simulation, int frame) {
    EventLog log;
    for (;; simulation.step()) {
        for (const Event& event : simulation.frame().events)
            log.push_back(std::to_string(simulation.frame().number) + " " + event_sentence(event).text());
        if (simulation.frame().number == frame) return log;
    }
}

} // namespace

TEST_CASE("the hazard world's example scenes meet their expectations", "[hazard]") {
    int judged = 0;
    for (const char* folder : {"scenes/hazard", "scenes/queries"}) {
        for (const auto& entry : std::filesystem::directory_iterator(test::source_path(folder))) {
            if (entry.path().extension() != ".json") continue;
            std::vector<std::string> warnings;
            const Scene scene = load_scene(entry.path(), &warnings);
            CAPTURE(entry.path());
            CHECK(warnings.empty());
            CHECK(parse_scene(scene_text(scene), entry.path()) == scene);
            for (const Verdict& verdict : judge_scene(scene)) {
                INFO(verdict.failure.text());
                CHECK(verdict.outcome == Outcome::passed);
                ++judged;
            }
        }
    }
    CHECK(judged > 40);
}

TEST_CASE("a checkpoint of the stealth level goes on to the same frames, with any culling", "[hazard]") {
    Scene scene = load_scene(test::source_path("scenes/hazard/stealth.json"));
    Simulation straight(scene);
    scene.settings.culling.method = GENERATE(Culling::none, Culling::distance, Culling::grid);
    Simulation copied(scene);
    while (!straight.finished()) {
        straight.step();
        copied = Simulation(copied);
        copied.step();
        REQUIRE(copied.frame().hazard == straight.frame().hazard);
        REQUIRE(copied.frame().events == straight.frame().events);
        REQUIRE(copied.frame().movers[0].state == straight.frame().movers[0].state);
    }
}

TEST_CASE("a trap reports enter, stay and leave, also when it is crossed within a frame", "[hazard][traps]") {
    const std::string trap =
        R"("traps": [{"id": "plate", "shape": "box", "position": [2.5, 0, 0], "size": [1, 1, 1],
                                           "watches": ["player"]}], "movers": [)";
    Simulation slow(weightless_scene(trap + runner_at(60) + "]"));
    CHECK(events_until(slow, 9) ==
          EventLog{"2 hero enters plate", "3 hero stays in plate", "4 hero leaves plate"});
    Simulation fast(weightless_scene(trap + runner_at(6000) + "]"));
    CHECK(events_until(fast, 9) == EventLog{"1 hero enters plate", "1 hero leaves plate"});
    for (const char* unwatched :
         {R"(, "role": "enemy")", R"(, "groups": [1])", R"(, "position": [0, 0.75, 0])"}) {
        Simulation other(weightless_scene(trap + runner_at(60, unwatched) + "]"));
        CHECK(events_until(other, 9).empty());
    }
}

TEST_CASE("a trap's action takes effect in the next step, and once means once", "[hazard][traps]") {
    Scene scene = weightless_scene(R"(
        "objects": [{"id": "lamp", "shape": "sphere", "radius": 1, "position": [0, 9, 0]}],
        "traps": [{"id": "plate", "shape": "sphere", "radius": 5, "actions": [{"on": "stay", "do": "toggle", "object": "lamp"}]}],
        "probes": [{"id": "up", "kind": "line", "from": [0, 0, 0], "to": [0, 20, 0], "static": false}],
        "movers": [)" + runner_at(0) +
                                   "]");
    const bool once = scene.hazard.traps[0].once = GENERATE(false, true);
    std::string seen;
    for (Simulation run(scene); run.frame().number < 6; run.step())
        seen += run.frame().hazard.probes[0].hits.empty() ? '-' : 'O';
    CHECK(seen == (once ? "OO----" : "OO-O-O"));
}

TEST_CASE("children follow a parent that moves, spins and is switched", "[hazard][compounds]") {
    Simulation run(weightless_scene(R"(
        "objects": [{"id": "tip", "shape": "sphere", "radius": 0.1, "position": [3, 0, 0], "parent": "arm"},
                    {"id": "arm", "shape": "box", "size": [1, 1, 1], "position": [2, 0, 0], "parent": "hub"},
                    {"id": "hub", "shape": "sphere", "radius": 0.5, "position": [1, 0, 0],
                     "motion": {"velocity": [0, 1, 0], "spin": [0, 90, 0]}, "changes": [{"frame": 61, "do": "remove"}]}],
        "traps": [{"id": "field", "shape": "sphere", "radius": 0.5, "position": [6, 0, 0], "parent": "tip"}],
        "probes": [{"id": "down", "kind": "level", "position": [3, 2, 0], "parent": "hub"}],
        "movers": [)" + runner_at(0, R"(, "position": [1, 1, -5.74])") +
                                    "]"));
    CHECK(events_until(run, 60).front() == "60 hero enters field");
    CHECK(glm::distance(run.world().collider(0).pose.position, Vec3(1, 1, -2)) < 1e-9);
    CHECK(run.frame().hazard.probes[0].floor->point.y == Approx(1.1));
    run.step();
    CHECK_FALSE(run.frame().hazard.probes[0].floor);
}

TEST_CASE("a mover's parts turn with it, block no one, and take its hits", "[hazard][compounds]") {
    Simulation run(weightless_scene(R"(
        "objects": [{"id": "nose", "shape": "sphere", "radius": 0.3, "position": [0, 0, 0.5], "parent": "hero"}],
        "probes": [{"id": "sniper", "kind": "shot", "from": [5.5, 9, 0], "to": [5.5, -9, 0]},
                   {"id": "own", "kind": "line", "from": [0, 0, 0], "to": [0, 0, 3], "parent": "hero"}],
        "movers": [)" + runner_at(60) +
                                    "]"));
    CHECK(events_until(run, 9) == EventLog{"5 hero is hit on nose by sniper"});
    CHECK(run.frame().movers[0].state.position.x == Approx(9));
    CHECK(run.frame().hazard.probes[1].to.x == Approx(12));
    CHECK(run.frame().hazard.probes[1].hits.empty());
}

TEST_CASE("a drawn model is passed through, and its hidden collider is not", "[hazard][compounds]") {
    Simulation run(weightless_scene(R"(
        "objects": [{"id": "statue", "shape": "sphere", "radius": 3, "position": [5, 0, 0], "solid": false,
                     "changes": [{"frame": 1, "do": "switch_on"}]},
                    {"id": "core", "shape": "box", "size": [2, 2, 2], "position": [5, 0, 0], "hidden": true, "parent": "statue"}],
        "movers": [)" + runner_at(60) +
                                    "]"));
    run.run_to(9);
    CHECK(run.frame().movers[0].state.position.x == Approx(3.74));
}

TEST_CASE("a turning guard gains and loses sight, and a fast target cannot skip an attack",
          "[hazard][sight]") {
    Simulation looking(weightless_scene(R"("movers": [)" + runner_at(0, R"(, "position": [4, 0, 0])") + R"(,
        {"id": "guard", "shape": "sphere", "radius": 0.3, "turn": 60, "sights": [{"angle": 21, "eye": [0, 0, 0]}]}])"));
    CHECK(events_until(looking, 200) ==
          EventLog{"80 hero is seen by guard", "101 hero is no longer seen by guard"});

    Simulation striking(weightless_scene(R"("movers": [)" + runner_at(600) + R"(,
        {"id": "guard", "shape": "sphere", "radius": 0.3, "position": [15, 0, -1],
         "attacks": [{"shape": "capsule", "radius": 0.1, "height": 1, "position": [0, 0, 1], "frames": [0, 9]}]}])"));
    CHECK(events_until(striking, 9) == EventLog{"2 hero is hit by guard"});
}

TEST_CASE("zone events come on entering a zone and on leaving them all", "[hazard][zones]") {
    Simulation run(weightless_scene(R"(
        "zones": [{"id": "a", "position": [0.5, -1, 0]}, {"id": "b", "position": [6.5, -1, 0], "neighbours": ["a"]}],
        "movers": [)" + runner_at(60) +
                                    "]"));
    CHECK(events_until(run, 12) == EventLog{"5 hero is now in zone b", "9 hero is outside all zones"});
    CHECK(run.frame().hazard.movers[0].address == 0xFF01);
}

TEST_CASE("probes meet a crouching mover as it is, and not as it stands", "[hazard]") {
    Scene scene = test::walking_scene({test::block("roof", {-1, 3, -1}, {1, 4, 1})});
    scene.movers[0].character.crouch_height = 1;
    scene.movers[0].input = {{.frame = 1, .buttons = crouch_button}};
    scene.hazard.probes = {{.id = "shot", .kind = ProbeKind::shot, .from = {-5, 1.2, 0}, .to = {5, 1.2, 0}},
                           {.id = "gap", .kind = ProbeKind::distance, .a = "hero", .b = "roof"}};
    Simulation run(scene);
    CHECK(run.frame().hazard.probes[0].stopped);
    CHECK(run.frame().hazard.probes[1].distance == Approx(3 - 1.81));
    run.run_to(3);
    CHECK_FALSE(run.frame().hazard.probes[0].stopped);
    CHECK(run.frame().hazard.probes[1].distance == Approx(3 - 1.01));
}

} // namespace pushback
