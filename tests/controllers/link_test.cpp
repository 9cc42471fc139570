// The link client, against small programs that do just what each test needs.
#include "core/analysis/audit/audit.hpp"
#include "core/controllers/link/linked_controller.hpp"
#include "core/simulation/character/walker.hpp"
#include "core/system/jobs.hpp"
#include "tests/support/linked_programs.hpp"
#include "tests/support/scenario.hpp"
#include "tests/support/scene_files.hpp"

#include <cstdlib>

namespace pushback::test {
namespace {

Scene linked_scene(int frames = 20) {
    Scenario scenario;
    scenario.add_ground();
    scenario.add(Shape::make_wall({2, 0, -1}, {2, 0, 1}, 2));
    scenario.hero().solver.method = Method::link;
    scenario.scene.settings.frames = frames;
    return scenario.scene;
}

Frame last_linked_frame(const Scene& scene) {
    Simulation simulation(scene);
    simulation.run_to(scene.settings.frames);
    return simulation.frame();
}

std::string linked_failure(const Scene& scene = linked_scene()) {
    return last_linked_frame(scene).failure.value_or(ControllerFailure{0, "no failure"}).message;
}

/// Goes on from a copy with the stick tilted, which the run itself never does.
Vec3 after_detour(const Simulation& from) {
    Walker walker(from.body(0), {}, from.scene().settings);
    WalkerState state = walker_state(from, 0);
    for (int i = 0; i < 3; ++i)
        walker.step(from.world(), state, {.stick = {1, 0}});
    return state.mover.position;
}

std::string answering(const std::string& members) {
    return R"(echo '{"type":"moved",)" + members + "}'";
}

TEST_CASE("link: a copy goes on as a fresh run would, and the run is not disturbed") {
    const FakeEngine engine;
    const LinkedTo linked(engine.command);
    Scene scene = linked_scene();
    Simulation simulation(scene);
    simulation.run_to(10);
    const Vec3 detour = after_detour(simulation);
    simulation.run_to(20);
    REQUIRE(!simulation.frame().failure);
    CHECK(engine.heard("step").size() == 20 + 10 + 3);
    CHECK(simulation.frame() == last_linked_frame(scene));

    scene.settings.frames = 13;
    scene.movers[0].input = {{.frame = 10, .stick = glm::dvec2(1, 0)}};
    CHECK(last_linked_frame(scene).movers[0].state.position == detour);
    CHECK(last_linked_frame(linked_scene(13)).movers[0].state.position != detour);
    CHECK(engine.lines("pids").size() == 1);
}

TEST_CASE("link: tracing from a checkpoint asks the engine nothing") {
    const FakeEngine engine;
    const LinkedTo linked(engine.command);
    Scene scene = linked_scene();
    scene.objects[1].motion.velocity = {1, 0, 0};
    const Simulation start(scene);
    Simulation checkpoint = start;
    checkpoint.run_to(5);
    const Frame end = [&] {
        Simulation run = checkpoint;
        run.run_to(20);
        return run.frame();
    }();
    const std::size_t asked = engine.heard("step").size();
    FrameTrace trace;
    for (Simulation again : {start, checkpoint}) {
        while (!again.finished())
            again.step(&trace);
        CHECK(again.frame() == end);
    }
    CHECK(engine.heard("step").size() == asked);
}

TEST_CASE("link: an answer's memory spares the replay") {
    const std::string remembering = R"(extra=',"memory":'$(( (hidden[mover] * 31 + 1) % 1009 ))
        [[ $line == *stick* ]] && extra=)";
    const FakeEngine engine(remembering + FakeEngine::stateful_step);
    const FakeEngine plain;
    std::vector<Vec3> ends;
    for (const FakeEngine* each : {&engine, &plain}) {
        const LinkedTo linked(each->command);
        Simulation simulation(linked_scene());
        simulation.run_to(10);
        ends.push_back(after_detour(simulation));
    }
    CHECK(ends[0] == ends[1]);
    CHECK(engine.heard("step").size() == 10 + 3);
}

TEST_CASE("link: many movers share a process, and threads change nothing") {
    const FakeEngine engine;
    const LinkedTo linked(engine.command);
    Scene scene = linked_scene(10);
    for (int i = 1; i < 9; ++i) {
        scene.movers.push_back(scene.movers[0]);
        scene.movers.back().id = "m" + std::to_string(i);
        scene.movers.back().solid = false;
        scene.movers.back().input = {{.frame = i, .stick = glm::dvec2(1, 0)}};
    }
    const Frame alone = last_linked_frame(scene);
    REQUIRE(!alone.failure);
    CHECK(engine.heard("step").size() == 90);
    CHECK(engine.lines("pids").size() == 1);
    std::vector<Frame> frames(12);
    in_parallel(frames.size(), 6, [&](std::size_t i, std::size_t) { frames[i] = last_linked_frame(scene); });
    CHECK(std::ranges::count(frames, alone) == 12);
}

TEST_CASE("link: the engine is told only what changes") {
    const FakeEngine engine(answering(R"("position":[0,0.91,0],"grounded":true)"));
    const LinkedTo linked(engine.command);
    Scene scene = linked_scene(4);
    scene.objects[1].one_way = true;
    Simulation first(scene);
    first.run_to(4);
    REQUIRE(engine.heard("level").size() == 1);
    CHECK(mentions(engine.heard("level")[0], R"("triangles":[[0,1,2],[0,2,3]])"));
    CHECK(mentions(engine.heard("level")[0], R"("one_way":true)"));
    CHECK(first.frame().movers[0].state.support.collider == 0);

    scene.objects[1].position.x = 1;
    Simulation(std::make_shared<const Scene>(scene), first).run_to(4);
    CHECK(engine.heard("level").back() ==
          R"({"type":"level","place":[{"id":1,"position":[1,0,0],"rotation":[0,0,0,1]}]})");

    scene.settings.rate = 32;
    scene.objects[1].motion.velocity = {2, 0, 0};
    scene.movers[0].character.crouch_height = 1;
    scene.movers[0].input = {{.frame = 2, .buttons = crouch_button}};
    scene.movers.push_back({{"other", Shape::make_sphere(0.2), {0, 0.21, 0.6}}});
    REQUIRE(!last_linked_frame(scene).failure);
    REQUIRE(engine.heard("set").size() == 1);
    CHECK(mentions(engine.heard("set")[0], R"("height":1,)"));
    const std::string step = engine.heard("step").back();
    CHECK(mentions(step, R"("moving":[{"id":1,"velocity":[2,0,0]}])"));
    CHECK(mentions(step, R"("bodies":[{"id":2147483649,"shape":"sphere","radius":0.2,)"));
    CHECK(mentions(step, R"("buttons":["crouch"])"));
}

TEST_CASE("link: the steps are the engine's contacts, and no more") {
    const FakeEngine engine(answering(
        R"("position":[1,0.91,1],"grounded":true,"velocity":[0,2,0],"support":0,"contacts":[)"
        R"({"id":1,"point":[2,1,0],"normal":[-2,0,0],"position":[1,0.91,0],"kind":"hit","push":[-1,0,0]},)"
        R"({"id":0,"point":[1,0,0],"normal":[0,1,0],"kind":"land"}])"));
    const LinkedTo linked(engine.command);
    Simulation simulation(linked_scene());
    FrameTrace trace;
    simulation.step(&trace);
    const std::vector<Step>& steps = trace.movers[0].steps;
    REQUIRE(steps.size() == 3);
    CHECK(steps[0].kind == StepKind::hit);
    CHECK(steps[0].normal == Vec3(-1, 0, 0));
    CHECK(steps[0].after == Vec3(1, 0.91, 0));
    CHECK(steps[1].kind == StepKind::contact);
    CHECK(steps[2].kind == StepKind::move);
    CHECK(steps[2].after == Vec3(1, 0.91, 1));
    const MoverFrame& now = simulation.frame().movers[0];
    CHECK(now.result.blocker.collider == 1);
    CHECK(now.state.velocity.y == 2);
    CHECK(now.state.ground_point == Vec3(1, 0, 0));

    const Controller& controller = controller_of(simulation.scene().movers[0]);
    CHECK(controller.reads("skin"));
    CHECK(!controller.reads("step_height"));
}

TEST_CASE("link: each way to fail is told clearly, and leaves no process") {
    struct Fault {
        std::string on_step;
        std::string told;
        std::string on_hello = FakeEngine::usual_hello;
    };
    const std::string still = R"("position":[0,1,0],"grounded":true)";
    const std::string touching = still + R"(,"contacts":[{"point":[0,0,0],)";
    const std::vector<Fault> faults{
        {"echo 'out of cheese' >&2; exit 3", "ended with status 3 before it answered"},
        {"seq 5000 >&2; echo 'out of cheese' >&2; exit 3", "  5000\n  out of cheese"},
        {"sleep 600 & echo $! >> pids; exit 0", "ended with status 0"},
        {"kill -KILL $$", "before it answered"},
        {"exec 0<&-; " + answering(still), "before it answered"},
        {R"(echo '{"type":"moved",')", "it is not JSON"},
        {answering(R"("position":[NaN,0,0],"grounded":true)"), "no NaN"},
        {answering(R"("position":[null,0,0],"grounded":true)"), R"("position" must be three finite numbers)"},
        {answering(R"("position":[1e300,0,0],"grounded":true)"),
         R"("position" must be three finite numbers)"},
        {answering(R"("position":[0,0,0])"), R"("grounded" must be true or false)"},
        {answering(still + R"(,"support":2)"), "there is no collider 2"},
        {answering(touching + R"("id":2147483648,"normal":[0,1,0]}])"), "there is no collider 2147483648"},
        {answering(touching + R"("id":0,"normal":[0,0,0]}])"), R"("normal" must be longer than zero)"},
        {answering(touching + R"("id":0,"normal":[0,1,0],"kind":"bump"}])"), R"("kind" must be hit, land)"},
        {R"(echo '{"type":"hello"}')", R"("type" must be "moved")"},
        {R"(echo '{"type":"error","message":"no hulls here"}')", "reports: no hulls here"},
        {R"(yes '{"type":"moved",)" + still + "}'", "answered what was not asked"},
        {"cat /dev/zero", "wrote a line of over 16 MB"},
        {":", "it speaks version 2 of the link protocol", R"(echo '{"type":"hello","version":2}')"},
        {":", "It last printed:\n  A banner", "exit 1"},
    };
    for (const Fault& fault : faults) {
        const FakeEngine engine(fault.on_step, fault.on_hello);
        const LinkedTo linked(engine.command);
        const std::string message = linked_failure();
        INFO(fault.on_step << " gave: " << message);
        CHECK(mentions(message, fault.told));
        CHECK(mentions(message, engine.command));
        CHECK(engine.all_ended());
    }
}

TEST_CASE("link: a program that hangs or babbles is stopped") {
    setenv("PUSHBACK_LINK_SECONDS", "0.3", 1);
    for (const char* on_step :
         {"trap '' TERM; sleep 600 & echo $! >> pids; wait", "yes chatter", "yes >&2"}) {
        const FakeEngine engine(on_step);
        const LinkedTo linked(engine.command);
        CHECK(mentions(linked_failure(), "did not answer within"));
        CHECK(engine.all_ended());
    }
    // It never reads, and the level is more than a pipe holds.
    const FakeEngine deaf(":", std::string(FakeEngine::usual_hello) + "; sleep 600");
    const LinkedTo linked(deaf.command);
    Scene scene = linked_scene();
    scene.objects.resize(3000, scene.objects[0]);
    CHECK(mentions(linked_failure(scene), "did not answer within"));
    CHECK(deaf.all_ended());
    unsetenv("PUSHBACK_LINK_SECONDS");
}

TEST_CASE("link: a missing program is named") {
    CHECK(mentions(linked_failure(), "--link COMMAND"));
    const LinkedTo linked("/no/such/adapter");
    CHECK(mentions(linked_failure(), "not found"));
    CHECK(mentions(input_error_of([] { engine_hello({"Engine", {"/no/such/engine"}}); }),
                   "Engine could not be started: /no/such/engine: No such file"));
}

TEST_CASE("link: an engine that does not repeat itself is found out") {
    const FakeEngine engine(
        R"(echo "{\"type\":\"moved\",\"position\":[$((++count)),5,0],\"grounded\":false}")");
    const LinkedTo linked(engine.command);
    Simulation simulation(linked_scene());
    simulation.run_to(3);
    CHECK(mentions(input_error_of([&] { after_detour(simulation); }), "does not repeat itself"));
}

TEST_CASE("link: a run outlives its process") {
    const FakeEngine engine;
    const LinkedTo linked(engine.command);
    Simulation simulation(linked_scene(600));
    simulation.run_to(590);
    stop_engines();
    CHECK(engine.all_ended());
    simulation.run_to(600);
    REQUIRE(!simulation.frame().failure);
    CHECK(simulation.frame() == last_linked_frame(linked_scene(600)));
    CHECK(!too_slow_to_replay(simulation.memory(0)));
    simulation.run_to(1201);
    CHECK(too_slow_to_replay(simulation.memory(0)));
}

TEST_CASE("link: a long history is let go without deep recursion") {
    auto last = std::make_shared<LinkStep>();
    const std::weak_ptr<LinkStep> first = last;
    for (int i = 0; i < 200000; ++i) {
        auto next = std::make_shared<LinkStep>();
        next->before = std::exchange(last, next);
    }
    last.reset();
    CHECK(first.expired());
}

TEST_CASE("link: the audit refuses an engine that would have to replay") {
    const FakeEngine engine;
    const LinkedTo linked(engine.command);
    CHECK(
        mentions(input_error_of([] { audit_scene(linked_scene(), {}); }), "keeps state that cannot be set"));
}

} // namespace
} // namespace pushback::test
