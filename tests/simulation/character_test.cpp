// Stick and buttons, held to the arithmetic of a thrown ball, at any rate and under every method.
#include "core/analysis/expect/expectations.hpp"
#include "core/scene/character/timing.hpp"
#include "core/simulation/character/walker.hpp"
#include "tests/support/courses.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/promises.hpp"
#include "tests/support/scenario.hpp"

#include <algorithm>

namespace pushback::test {
namespace {

InputKey buttons_at(double time, Buttons held) {
    return {.time = time, .buttons = held};
}

InputKey stick_at(double time, double x, double z = 0) {
    return {.time = time, .stick = glm::dvec2(x, z)};
}

Method any_method(Dice& dice) {
    return dice.one_of(
        {Method::sweep, Method::sweep, Method::iterate, Method::single_pass, Method::near_walls});
}

MoverFrame after_seconds(const Scene& scene, double seconds) {
    Simulation run(scene);
    run.run_to(static_cast<int>(std::lround(seconds * scene.settings.rate)));
    return run.frame().movers[0];
}

/// A random level, whose mover has a random character and is played with the stick and all the buttons.
Scene played_level(std::uint64_t seed) {
    return random_level(seed,
                        {.flat_foot = seed % 2 == 1, .forgiveness = seed / 2 % 2 == 1, .buttons = true});
}

} // namespace

TEST_CASE("the scenes of feel hold at any rate", "[character]") {
    int scenes = 0;
    for (const auto& file : std::filesystem::directory_iterator(source_path("scenes/feel"))) {
        if (file.path().extension() != ".json") continue;
        ++scenes;
        // A key waits for the next step, so a tap of 0.1 s is that long only at a multiple of 10 Hz.
        for (const double rate : {30.0, 50.0, 60.0, 90.0, 120.0, 240.0, 1000.0}) {
            Scene scene = load_scene(file.path());
            change_rate(scene, rate);
            for (const Verdict& verdict : judge_scene(scene)) {
                INFO(file.path().filename() << " at " << rate << ": " << verdict.failure.text());
                CHECK(verdict.outcome == Outcome::passed);
            }
        }
    }
    CHECK(scenes >= 7);
}

TEST_CASE("a jump follows its curve exactly, under every method", "[character]") {
    for_scenarios(1, 150, [](Scenario& it, Dice& dice) {
        it.add_ground();
        it.put(Vec3(0));
        it.hero().solver.method = any_method(dice);
        const double height = dice.between(0.5, 3);
        const double apex = dice.between(0.25, 0.6);
        const double heavier = dice.between(1, 3);
        const double limit = dice.one_of({0.0, 3.0});
        it.hero().character = {
            .jump_height = height, .time_to_apex = apex, .fall_multiplier = heavier, .max_fall_speed = limit};
        it.hero().input = {buttons_at(0.5, jump_button)};
        const double rate = it.scene.settings.rate;
        const Samples samples = it.run(static_cast<int>(3 * rate));
        const auto start = static_cast<std::size_t>(rate / 2);
        const double gravity = 2 * height / (apex * apex);
        const double gaining = limit > 0 ? limit / (gravity * heavier) : HUGE_VAL;
        for (std::size_t frame = start; frame < samples.size(); ++frame) {
            const double past = static_cast<double>(frame - start) / rate - apex;
            const double free = std::min(past, gaining);
            const double rise = past < 0
                                    ? height - gravity * past * past / 2
                                    : height - gravity * heavier * free * free / 2 - limit * (past - free);
            const double now = samples[frame].foot.y - samples[start].foot.y;
            if (rise > 0.35) REQUIRE(now == Approx(rise).margin(1e-6));
            // The button is still held, and does not jump again.
            if (rise < -1) REQUIRE(now == Approx(0).margin(0.011));
        }
    });
}

TEST_CASE("a jump that lasts whole frames lands in the last of them", "[character]") {
    for_scenarios(31, 100, [](Scenario& it, Dice& dice) {
        it.add_ground();
        it.put(Vec3(0));
        it.hero().character = {.jump_height = dice.between(0.5, 3), .time_to_apex = 0.4};
        it.hero().input = {buttons_at(0, jump_button)};
        const Samples samples = it.run(static_cast<int>(std::lround(0.8 * it.scene.settings.rate)));
        CHECK_FALSE(samples[samples.size() - 2].frame.state.grounded());
        CHECK(samples.back().frame.state.grounded());
    });
}

TEST_CASE("a character stands up in a moving cabin just when there is room", "[character]") {
    for_scenarios(32, 100, [](Scenario& it, Dice& dice) {
        if (it.hero().shape.kind == ShapeKind::sphere) return;
        const double height = 2 * it.half_height();
        const bool room = dice.chance(0.5);
        const double roof = height + 2 * it.skin() + (room ? 0.005 : -0.005);
        it.add_ground();
        it.add_box({1.5, roof, -5}, {9, roof + 1, 5});
        const Vec3 velocity(0, dice.one_of({-3.0, 3.0}), 0);
        for (Object& object : it.scene.objects)
            object.motion.velocity = velocity;
        it.put(Vec3(0));
        it.hero().character.crouch_height = height - 0.2;
        it.hero().input = {{.velocity = it.turned({3, 0, 0}), .buttons = crouch_button},
                           {.velocity = Vec3(0), .time = 1, .buttons = Buttons{}}};
        CHECK(after_seconds(it.scene, 0.9).character.crouched);
        CHECK(after_seconds(it.scene, 1.2).character.crouched != room);
    });
}

TEST_CASE("letting go keeps the share of the speed that jump_cut says", "[character]") {
    Scene scene = walking_scene();
    scene.settings.rate = 1000;
    scene.movers[0].character = {.jump_height = 2, .time_to_apex = 0.4, .jump_cut = 0.5};
    scene.movers[0].input = {buttons_at(0, jump_button), buttons_at(0.1, 0)};
    // It leaves at 10 m/s under 25 m/s2. At 0.875 m up, half of 7.5 m/s lasts for 0.15 s more.
    CHECK(after_seconds(scene, 0.25).state.position.y == Approx(0.91 + 0.875 + 3.75 * 3.75 / 50));
}

TEST_CASE("a press jumps just when it is within coyote_time or jump_buffer", "[character]") {
    for_scenarios(2, 200, [](Scenario& it, Dice& dice) {
        const double rate = it.scene.settings.rate;
        const double window = dice.between(0, 0.25);
        const int miss = 1 + dice.below(static_cast<int>(0.3 * rate));
        const bool late = dice.chance(0.5);
        it.add_box({-5, -1, -5}, {1, 0, 5});
        it.put({0, late ? 0 : 2, 0});
        it.hero().solver.method = any_method(dice);
        (late ? it.hero().character.coyote_time : it.hero().character.jump_buffer) = window;
        if (late) it.hero().input = {{0, it.turned({4, 0, 0})}};
        const int frames = static_cast<int>(2 * rate);
        const Samples plain = it.run(frames);
        const auto stands = [](const auto& sample) { return sample.frame.state.grounded(); };
        const auto landed = std::ranges::find_if(plain, stands);
        const auto edge = late ? std::find_if_not(landed, plain.end(), stands) - 1 : landed;
        const int press = static_cast<int>(edge - plain.begin()) + (late ? miss : -miss);
        it.hero().input.push_back({.frame = press, .buttons = jump_button});
        const bool rose = std::ranges::any_of(
            it.run(frames), [](const auto& sample) { return sample.frame.state.velocity.y > 3; });
        CHECK(rose == (miss / rate <= window));
    });
}

TEST_CASE("the stick gives the speed of the gait, times its tilt", "[character]") {
    Scene scene = walking_scene();
    Mover& hero = scene.movers[0];
    hero.character = {.walk_speed = 3, .run_speed = 7, .crouch_speed = 1, .crouch_height = 1};
    hero.input = {stick_at(0, 0.3, 0.4), buttons_at(1, run_button), buttons_at(2, run_button | crouch_button),
                  stick_at(3, 0)};
    CHECK(after_seconds(scene, 1).speed == Approx(1.5));
    CHECK(after_seconds(scene, 2).speed == Approx(3.5));
    CHECK(after_seconds(scene, 3).speed == Approx(0.5));
    CHECK(after_seconds(scene, 3).state.position.y == Approx(0.51));
    CHECK(after_seconds(scene, 4).speed == 0);
}

TEST_CASE("a turn draws a circle of the radius that turn_rate gives", "[character]") {
    for (const double rate : {30.0, 60.0, 240.0}) {
        Scene scene = walking_scene();
        scene.settings.rate = rate;
        scene.movers[0].character.turn_rate = 90;
        scene.movers[0].input = {stick_at(0, 1), stick_at(1, 0, 1)};
        const double radius = 4 / glm::radians(90.0);
        const Vec3 end = after_seconds(scene, 2).state.position;
        CHECK(glm::distance(end, Vec3(4 + radius, 0.91, radius)) < 0.001);
    }
}

TEST_CASE("a fall into a pit, or out of the level, puts back only a mover that respawns", "[character]") {
    for (const bool pit : {false, true}) {
        Scene scene = walking_scene();
        scene.objects[0] = block("ledge", {-1, -1, -1}, {1, 0, 1});
        // It is far thinner than one step's fall.
        if (pit) scene.pits = {{.id = "lava", .position = {4, -1, 0}, .size = {6, 0.001, 6}}};
        CHECK(after_seconds(scene, 3).state.position.y < -20);
        scene.movers[0].respawns = true;
        Simulation run(scene);
        while (run.frame().events.empty() && !run.finished())
            run.step();
        REQUIRE(run.frame().events.size() == 1);
        const Event& event = run.frame().events[0];
        CHECK((event.kind == EventKind::respawn && event.source == (pit ? "lava" : "")));
        CHECK(event.position.y == Approx(pit ? -1.1 : -4.1).margin(0.1));
        CHECK(run.frame().movers[0].state == Simulation(scene).frame().movers[0].state);
    }
}

TEST_CASE("no crouch, nudge or flat foot takes a character into anything", "[character]") {
    int crouched = 0;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        const Scene scene = played_level(seed);
        std::vector<Blob> level;
        for (const Object& object : scene.objects)
            std::ranges::move(blobs_of(object.shape, object.pose()), std::back_inserter(level));
        for (Simulation run(scene); !run.finished(); run.step()) {
            const MoverFrame& now = run.frame().movers[0];
            crouched += now.character.crouched ? 1 : 0;
            const Blob body = blobs_of(run.body(0).shape, {now.state.position, run.body(0).rotation})[0];
            if (oracle_distance(body, level, 0) < -0.001)
                FAIL("seed " << seed << " frame " << run.frame().number);
        }
    }
    CHECK(crouched > 5000);
}

TEST_CASE("a Walker goes where a Simulation does, to the bit", "[character]") {
    for (std::uint64_t seed = 100; seed < 140; ++seed) {
        Scene scene = played_level(seed);
        Dice dice(seed);
        Mover& mover = scene.movers[0];
        mover.solver.method = any_method(dice);
        Simulation run(scene);
        Walker walker(run.body(0), mover.character, scene.settings);
        WalkerState state = walker.start(run.world(), mover.position);
        InputCursor cursor;
        while (!run.finished() && state.mover == run.frame().movers[0].state) {
            walker.step(run.world(), state,
                        cursor.intent(mover.input, run.frame().number, scene.settings.rate));
            run.step();
        }
        INFO("seed " << seed << " frame " << run.frame().number);
        CHECK(run.finished());
    }
}

TEST_CASE("a new rate keeps each key's moment, and the old rate brings the run back", "[character]") {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        const Scene scene = random_level(seed);
        Scene changed = scene;
        change_rate(changed, 3 * scene.settings.rate);
        CHECK(changed.settings.frames == 3 * scene.settings.frames);
        for (std::size_t key = 0; key < scene.movers[0].input.size(); ++key)
            CHECK(changed.movers[0].input[key].first_frame(changed.settings.rate) ==
                  3 * scene.movers[0].input[key].frame);
        change_rate(changed, scene.settings.rate);
        const double seconds = scene.settings.frames / scene.settings.rate;
        CHECK(after_seconds(parse_scene(scene_text(changed)), seconds) ==
              after_seconds(parse_scene(scene_text(scene)), seconds));
    }
}

} // namespace pushback::test
