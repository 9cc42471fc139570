// Method link, against the real Rapier.
#include "tests/support/linked_programs.hpp"
#include "tests/support/scenario.hpp"
#include "tests/support/scene_files.hpp"

namespace pushback::test {
namespace {

Scenario rapier_course() {
    Scenario scenario;
    scenario.hero().solver.method = Method::link;
    scenario.add_box({-3, -1, -6}, {12, 0, 6});
    return scenario;
}

std::vector<Frame> rapier_frames(Scene scene) {
    for (Mover& mover : scene.movers)
        mover.solver.method = Method::link;
    std::vector<Frame> frames;
    for (Simulation simulation(scene); !simulation.finished(); frames.push_back(simulation.frame()))
        simulation.step();
    INFO(frames.back().failure.value_or(ControllerFailure()).message);
    REQUIRE(!frames.back().failure);
    return frames;
}

void check_rapier_obstacles() {
    for (const Shape& shape :
         {Shape::make_wall({2, 0, -5}, {2, 0, 5}, 3), Shape::make_wall({2, 0, 5}, {2, 0, -5}, 3),
          Shape::make_hull({{2, 0, -9}, {2, 0, 9}, {2, 9, 0}, {4, 0, 0}})}) {
        Scenario course = rapier_course();
        course.add(shape);
        const Scenario::Sample end = course.walk(4, {1, 0, 0.5}).back();
        CHECK(std::abs(end.foot.x - 1.69) < 0.01);
        CHECK(end.foot.z > 1.8);
        CHECK(end.frame.result.blocker.collider == 1);
    }
    Scenario jumper = rapier_course();
    jumper.add(Shape::make_wall({1, 0, -5}, {1, 0, 5}, 3));
    jumper.hero().input = {{0, Vec3(3, 0, 1)}, {.frame = 30, .jump = 4}};
    CHECK(highest(jumper.run(70)) > 0.75);
    for (const bool as_mesh : {false, true}) {
        for (const double rise : {1.0, 4.0}) {
            Scenario course = rapier_course();
            course.add_profile({{1, 0}, {3, rise}, {9, rise}}, as_mesh);
            const Vec3 foot = course.walk(6).back().foot;
            CHECK(std::abs(foot.y - (rise < 2 ? rise : 0)) < 0.05);
        }
    }
    for (const double step_height : {0.1, 0.4}) {
        Scenario course = rapier_course();
        course.hero().solver.step_height = step_height;
        course.add_box({1, 0, -5}, {9, 0.3, 5});
        CHECK(std::abs(course.walk(4).back().foot.y - (step_height > 0.3 ? 0.3 : 0)) < 0.02);
    }
}

void check_rapier_company() {
    Scenario lift = rapier_course();
    lift.add_box({-1, 1, -1}, {1, 1.2, 1}).motion.velocity = {1, 0.5, 0};
    lift.put({0, 1.2, 0});
    const Samples ride = lift.run(120);
    CHECK(glm::distance(ride.back().foot, Vec3(2, 2.2, 0)) < 0.03);
    CHECK(always_grounded(ride));

    Scenario ledge = rapier_course();
    ledge.add_box({-1, 0.9, -1}, {1, 1, 1}).one_way = true;
    ledge.hero().input = {{.frame = 2, .jump = 5.5}};
    CHECK(std::abs(ledge.run(120).back().foot.y - 1) < 0.02);

    Scenario low = rapier_course();
    low.add_box({1, 1.2, -5}, {9, 2, 5});
    low.hero().character.crouch_height = 1;
    low.hero().input = {{.stick = glm::dvec2(1, 0)}, {.frame = 60, .buttons = crouch_button}};
    const Samples crawl = low.run(120);
    CHECK(crawl[60].foot.x < 0.75);
    CHECK(crawl[120].foot.x > 2.5);

    Scenario queue = rapier_course();
    queue.hero().solver.response = Response::stop;
    queue.add_mover("other", Shape::make_box({1, 2, 1}), {2, 0, 0});
    queue.hero().position.y += 0.2;
    queue.hero().input = {{0, Vec3(3, 0, 0)}};
    queue.scene.settings.gravity = 0;
    const Scenario::Sample stopped = queue.run(60).back();
    CHECK(std::abs(stopped.foot.x - 1.19) < 0.01);
    CHECK(stopped.frame.result.blocker.collider == (mover_bit | 1));
}

TEST_CASE("Rapier: walls, slopes, steps, meshes, platforms and other movers") {
    const std::string command = rapier_command();
    if (command.empty()) return;
    const LinkedTo linked(command);
    check_rapier_obstacles();
    check_rapier_company();
}

TEST_CASE("Rapier: the same bits, whatever the process did before, and from any checkpoint") {
    const std::string command = rapier_command();
    if (command.empty()) return;
    const LinkedTo linked(command);
    std::vector<Scene> scenes;
    std::vector<std::vector<Frame>> runs;
    for (const char* name :
         {"welcome", "character/box-on-tiles", "character/turntable", "character/wall-seams",
          "character/corner-30", "combined/box-straddles-platform"}) {
        scenes.push_back(load_scene(source_path(std::string("scenes/") + name + ".json")));
        scenes.back().settings.frames = 170;
        runs.push_back(rapier_frames(scenes.back()));
    }
    stop_engines();
    for (std::size_t i = scenes.size(); i-- > 0;) {
        INFO(scenes[i].name);
        CHECK((rapier_frames(scenes[i]) == runs[i]));
        for (Mover& mover : scenes[i].movers)
            mover.solver.method = Method::link;
        Simulation original(scenes[i]);
        original.run_to(scenes[i].settings.frames / 2);
        Simulation copy = original;
        original.run_to(scenes[i].settings.frames);
        copy.run_to(scenes[i].settings.frames);
        CHECK((copy.frame() == runs[i].back()));
    }
}

TEST_CASE("Rapier: a replay takes a new process through the level as it moved") {
    const std::string command = rapier_command();
    if (command.empty()) return;
    const LinkedTo linked(command + R"( | sed -u 's/"stateless":true/"stateless":false/')");
    Scenario course = rapier_course();
    course.add_box({-1, 1, -1}, {1, 1.2, 1}).motion = {.velocity = {0.5, 0.3, 0}, .spin = {0, 40, 0}};
    course.put({0.5, 1.2, 0});
    course.hero().character.crouch_height = 1;
    course.hero().input = {{.frame = 20, .buttons = crouch_button}};
    course.scene.settings.frames = 300;
    Simulation simulation(course.scene);
    simulation.run_to(280);
    stop_engines();
    simulation.run_to(300);
    CHECK((simulation.frame() == rapier_frames(course.scene).back()));
    CHECK(simulation.frame().movers[0].state.support.collider == 1);
}

} // namespace
} // namespace pushback::test
