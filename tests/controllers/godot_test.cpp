// Method godot and the exported project, against the real Godot.
#include "core/analysis/export/godot_export.hpp"
#include "core/analysis/export/project_folder.hpp"
#include "core/controllers/link/engine_pool.hpp"
#include "core/system/child_process.hpp"
#include "core/text/json.hpp"
#include "tests/support/flight_courses.hpp"
#include "tests/support/godot.hpp"
#include "tests/support/scenario.hpp"

namespace pushback::test {
namespace {

constexpr std::array both_godot_physics{GodotPhysics::godot, GodotPhysics::jolt};

std::vector<Frame> frames_to_the_end(Simulation simulation) {
    std::vector<Frame> frames{simulation.frame()};
    for (; !simulation.finished(); frames.push_back(simulation.frame()))
        simulation.step();
    INFO(frames.back().failure.value_or(ControllerFailure()).message);
    REQUIRE(!frames.back().failure);
    return frames;
}

/// The lines that Godot prints. It must have nothing to complain of.
std::vector<std::string> godot_lines(const TempDir& project, const std::vector<std::string>& more) {
    std::vector<std::string> arguments{godot_program(), "--headless", "--path", project.path().string()};
    arguments.insert(arguments.end(), more.begin(), more.end());
    ChildProcess godot(arguments);
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
    std::vector<std::string> lines;
    for (std::string line; godot.read_line(line, deadline) == ChildProcess::Heard::line;)
        lines.push_back(line);
    INFO(godot.errors());
    CHECK(godot.errors().empty());
    return lines;
}

void check_replay_agrees(const Scene& scene, const std::vector<std::string>& arguments = {"replay.tscn"}) {
    const TempDir project;
    write_project(project.path(), godot_export(scene));
    const std::vector<std::string> lines = godot_lines(project, arguments);
    const std::vector<Frame> frames = frames_to_the_end(Simulation(scene));
    REQUIRE(lines.size() == frames.size());
    for (const Frame& frame : frames) {
        const JsonValue line = parse_json(lines[frame.number], "replay");
        REQUIRE(line.find("frame")->number == frame.number);
        for (std::size_t i = 0; i < scene.movers.size(); ++i) {
            const JsonValue& mover = line.find("movers")->items.at(i);
            const std::vector<JsonValue>& at = mover.find("position")->items;
            const MoverState& state = frame.movers[i].state;
            INFO("frame " << frame.number << ", mover " << i);
            REQUIRE(mover.find("id")->text == scene.movers[i].id);
            REQUIRE(glm::distance(Vec3(at[0].number, at[1].number, at[2].number), state.position) < 1e-3);
            REQUIRE((mover.find("grounded")->number != 0) == state.grounded());
        }
    }
}

/// Movers of each shape blunder about a pen that is full of every shape, some of which move or are one-way.
Scene godot_rumpus(std::uint64_t seed, int objects, int movers) {
    Dice dice(seed);
    Scenario pen;
    pen.scene.movers.clear();
    pen.scene.settings = {.frames = 300, .rate = dice.one_of({60.0, 59.94})};
    pen.add_ground();
    const std::array<Vec3, 4> corners{{{-5, 0, -5}, {5, 0, -5}, {5, 0, 5}, {-5, 0, 5}}};
    for (std::size_t i = 0; i < corners.size(); ++i)
        pen.add(Shape::make_wall(corners[i], corners[(i + 1) % 4], 5));
    for (int i = 0; i < objects; ++i) {
        Object& object = pen.add(dice.shape(all_shape_kinds[i % all_shape_kinds.size()]),
                                 dice.between({-5, -1, -5}, {5, -0.2, 5}), dice.within(40));
        object.id = fmt::format("a/\"{}\"{}", i / 2, i % 2 == 0 ? '.' : ':'); // no node may be called this
        object.one_way = i % 6 == 4;
        // Dice also makes hulls that are a point or a line, which Godot refuses.
        if (object.shape.kind == ShapeKind::hull)
            object.shape.points.insert(object.shape.points.end(),
                                       {dice.within(1), dice.within(1), dice.within(1)});
    }
    pen.add_box({-4, 0, -4}, {-1, 0.2, -1}).motion.spin = {0, 40, 0};
    pen.add_box({1, 0, 1}, {4, 0.25, 4}).motion = {.waypoints = {{-2.1, 0.7, 2.3}}, .speed = 1.3};
    for (const Repeat repeat : {Repeat::once, Repeat::loop, Repeat::back_and_forth}) {
        const double x = 2 * static_cast<int>(repeat) - 2;
        pen.add_box({x - 0.8, 0, -0.8}, {x + 0.8, 0.15, 0.8}).motion = {
            .waypoints = {{x, 0.2, 0.1}, {x + 0.3, 0.4, -0.9}},
            .speed = 3,
            .repeat = repeat,
            .pause = 0.1,
            .pauses = {0.25},
            .ease = 0.15};
    }
    for (int i = 0; i < movers; ++i) {
        const std::array shapes{Shape::make_capsule(0.3, 1.8), Shape::make_box({0.6, 1.4, 0.6}),
                                Shape::make_sphere(0.4)};
        Mover& mover = pen.add_mover("m" + std::to_string(movers - i), shapes[i % 3], {i - 2, 1.5, 0});
        mover.character = {
            .jump_cut = 0.5, .coyote_time = 0.1, .jump_buffer = 0.1, .crouch_height = 1, .turn_rate = 500};
        mover.solver.acceleration = 30;
        for (int frame = 0; frame < pen.scene.settings.frames; frame += 25) {
            const Vec3 way = dice.heading() * 0.99;
            mover.input.push_back(
                {.frame = frame,
                 .stick = glm::dvec2(way.x, way.z),
                 .buttons = dice.one_of<Buttons>({0, 0, jump_button, run_button, crouch_button})});
        }
    }
    return pen.scene;
}

Scenario godot_course(GodotPhysics physics) {
    Scenario course;
    course.scene = under_godot(course.scene, physics);
    course.add_ground();
    return course;
}

} // namespace

TEST_CASE("an exported replay agrees with method godot in every frame", "[godot]") {
    if (!have_godot()) return;
    for (const GodotPhysics physics : both_godot_physics) {
        for (const char* file :
             {"scenes/character/stairs-200-hz.json", "scenes/combined/cabin-wall-jump.json",
              "docs/examples/platformer/course.json"}) {
            INFO(file << ", physics " << static_cast<int>(physics));
            check_replay_agrees(under_godot(load_scene(source_path(file)), physics));
        }
        INFO("physics " << static_cast<int>(physics));
        check_replay_agrees(under_godot(godot_rumpus(1, 21, 4), physics),
                            {"--fixed-fps", "60", "replay.tscn"});
        check_replay_agrees(under_godot(godot_rumpus(2, 150, 1), physics));
        Dice dice(4);
        Scene flights = flight_courses(dice, {{"stairs", Shape::make_stairs({2, 1, 2}, 5), {2, 0.5, 0}}})[0];
        flights.objects.push_back({{"ramp", Shape::make_ramp({3, 1, 2}), {4.5, 0.5, 0}, {0, 180, 0}}});
        flights.movers[0].input.resize(1);
        flights.settings.frames = 130;
        check_replay_agrees(under_godot(flights, physics));
        flights.objects[1].motion = {.velocity = {0.1, 0, 0}, .spin = {0, 15, 0}};
        check_replay_agrees(under_godot(flights, physics));
    }
}

TEST_CASE("a rider in Godot stays on a platform that pauses and eases, and the replay agrees",
          "[godot][route]") {
    if (!have_godot()) return;
    Scenario lifts;
    lifts.scene.movers.clear();
    lifts.scene.settings.frames = 330;
    for (const Repeat repeat : {Repeat::once, Repeat::loop, Repeat::back_and_forth}) {
        const double x = 10 * static_cast<int>(repeat);
        lifts.add_box({x - 1, -0.2, -1}, {x + 1, 0, 1}).motion = {
            .waypoints = {{x, 0, 0.1}, {x + 2, 1.5, -2}},
            .speed = 3,
            .repeat = repeat,
            .pause = 0.2,
            .pauses = {0.35},
            .ease = 0.3};
        lifts.add_mover(fmt::format("rider-{}", x), Shape::make_capsule(0.3, 1.8), {x, 0.901, 0});
    }
    for (const GodotPhysics physics : both_godot_physics) {
        INFO("physics " << static_cast<int>(physics));
        check_replay_agrees(under_godot(lifts.scene, physics));
        Simulation run(under_godot(lifts.scene, physics));
        run.run_to(330);
        for (ColliderId i = 0; i < 3; ++i)
            CHECK(glm::distance(run.frame().movers[i].state.position,
                                run.world().collider(i).pose.position + Vec3(0, 1, 0)) < 0.1);
    }
}

TEST_CASE("a run in Godot depends on nothing that came before, and goes on from any copy", "[godot]") {
    if (!have_godot()) return;
    for (const GodotPhysics physics : both_godot_physics) {
        const Scene scene = under_godot(godot_rumpus(3, 14, 2), physics);
        Simulation other(under_godot(godot_rumpus(4, 30, 3), physics));
        other.run_to(30);
        const std::vector<Frame> warm = frames_to_the_end(Simulation(scene));

        stop_engines();
        Simulation simulation(scene);
        for (int frame = 0; frame < scene.settings.frames; frame += 30) {
            // A copy takes over the engine's mover and leads it astray, so the original must be put back.
            Scene astray = scene;
            for (Mover& mover : astray.movers)
                mover.input = {{0, Vec3(1, 0, 2)}};
            Simulation copy = simulation;
            copy.continue_with(std::make_shared<const Scene>(astray));
            simulation = Simulation(simulation);
            copy.run_to(frame + 3);
            other.step();
            simulation.run_to(frame + 30);
            INFO("physics " << static_cast<int>(physics) << ", frame " << frame + 30);
            REQUIRE((simulation.frame() == warm[frame + 30]));
        }
    }
}

TEST_CASE("Godot's character script makes of a profile what Pushback does", "[godot]") {
    if (!have_godot()) return;
    std::vector<Scene> scenes;
    for (const char* name :
         {"coyote-time", "crouch-in-tunnel", "jump-buffer", "jump-held", "jump-tapped", "one-way-platform"})
        scenes.push_back(load_scene(source_path(fmt::format("scenes/feel/{}.json", name))));
    scenes.push_back(load_scene(source_path("scenes/character/degenerate-triangles.json")));
    Scenario open;
    open.add_ground();
    open.scene.settings.frames = 200;
    open.hero().character = {
        .time_to_apex = 0.4, .fall_multiplier = 1.7, .max_fall_speed = 5, .turn_rate = 200};
    open.hero().input = {{.frame = 0, .stick = glm::dvec2(1, 0), .buttons = run_button},
                         {.frame = 40, .stick = glm::dvec2(0, -0.6), .buttons = jump_button},
                         {.frame = 150, .stick = glm::dvec2(0)}};
    open.hero().solver.air_control = 0.3;
    scenes.push_back(open.scene);
    open.hero().solver.acceleration = 20;
    open.hero().solver.friction = 5;
    scenes.push_back(open.scene);

    for (const GodotPhysics physics : both_godot_physics) {
        for (const Scene& scene : scenes) {
            const std::vector<Frame> own = frames_to_the_end(Simulation(scene));
            const std::vector<Frame> godot = frames_to_the_end(Simulation(under_godot(scene, physics)));
            double apart = 0;
            for (std::size_t i = 0; i < own.size(); ++i)
                apart = std::max(
                    apart, glm::distance(own[i].movers[0].state.position, godot[i].movers[0].state.position));
            INFO(scene.name << ", physics " << static_cast<int>(physics));
            // Godot's margin is soft, so it meets the ground up to 1 cm sooner or later.
            CHECK(apart < 0.03);
        }
    }
}

TEST_CASE("the step-up climbs step_height and no more, and no steep slope", "[godot]") {
    if (!have_godot()) return;
    for (const GodotPhysics physics : both_godot_physics) {
        for (const Shape& shape :
             {Shape::make_capsule(0.3, 1.8), Shape::make_sphere(0.5), Shape::make_box({0.6, 1, 0.6})}) {
            for (const double speed : {0.5, 6.0}) {
                for (const double top : {0.29, 0.31}) {
                    Scenario course = godot_course(physics);
                    course.hero().shape = shape;
                    course.speed = speed;
                    course.add_box({0.7, 0, -3}, {9, top, 3});
                    const Vec3 foot = course.walk(1.5).back().foot;
                    INFO(course.describe() << ", top " << top << ", physics " << static_cast<int>(physics));
                    CHECK(std::abs(foot.y - (top < 0.3 ? top : 0)) < 0.015);
                }
            }
            Scenario course = godot_course(physics);
            course.hero().shape = shape;
            course.add_profile({{1, 0}, {3, 3}}, false);
            CHECK(highest(course.walk(3)) < 0.05);
        }
    }
}

TEST_CASE("a character that is wedged in Godot gains no speed", "[godot]") {
    if (!have_godot()) return;
    for (const GodotPhysics physics : both_godot_physics) {
        const Scene pit = under_godot(load_scene(source_path("scenes/character/steep-pit.json")), physics);
        CHECK(frames_to_the_end(Simulation(pit)).back().movers[0].state.position.y > 2.5);
    }
}

TEST_CASE("Godot's slide collisions are the steps, and its settings act", "[godot]") {
    if (!have_godot()) return;
    Scenario course = godot_course(GodotPhysics::godot);
    course.add(Shape::make_wall({1, 0, -9}, {1, 0, 9}, 3));
    const Vec3 nearly_head_on{1, 0, 0.15};
    CHECK(course.walk(4, nearly_head_on).back().foot.z < 0.15);

    Simulation simulation(course.scene);
    simulation.run_to(40);
    FrameTrace trace;
    simulation.step(&trace);
    const std::vector<Step>& steps = trace.movers[0].steps;
    const auto wall = std::ranges::find(steps, 1U, [](const Step& step) { return step.part.collider; });
    REQUIRE(wall != steps.end());
    CHECK(wall->kind == StepKind::contact);
    CHECK(glm::distance(wall->normal, Vec3(-1, 0, 0)) < 1e-3);
    CHECK(std::abs(wall->point.x - 1) < 1e-3);

    course.hero().solver.godot.wall_min_slide_angle = 0;
    CHECK(course.walk(4, nearly_head_on).back().foot.z > 0.55);

    for (const PlatformOnLeave on_leave : {PlatformOnLeave::add_velocity, PlatformOnLeave::do_nothing}) {
        Scenario ride = godot_course(GodotPhysics::jolt);
        ride.scene.objects[0].motion.velocity = {2, 0, 0};
        ride.hero().solver.godot.platform_on_leave = on_leave;
        ride.hero().input = {{.frame = 30, .jump = 5}};
        CHECK(std::abs(ride.run(60).back().foot.x - (on_leave == PlatformOnLeave::do_nothing ? 1 : 2)) <
              0.05);
    }
}

} // namespace pushback::test
