#include "app/editor/playback/playback.hpp"
#include "app/features/expectations/offered_expectations.hpp"
#include "app/features/timeline/run_summary.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/courses.hpp"

#include <algorithm>

namespace pushback::test {
namespace {

constexpr PlaybackLimits all_in_background{std::chrono::microseconds(0)};

void open_run(Playback& playback, const Scene& scene) {
    playback.set_scene(std::make_shared<const Scene>(scene));
    playback.finish();
}

Scene hopping_scene() {
    Scene scene = step_scene(3);
    scene.settings.frames = 700;
    scene.movers[0].input = {{0, Vec3(3, 0, 0.3)}, {100, {}, 4}, {300, Vec3(-1, 0, 0)}, {400, Vec3(2, 0, 0)}};
    return scene;
}

std::vector<Frame> plain_frames(const Scene& scene) {
    Simulation simulation(scene);
    std::vector<Frame> frames{simulation.frame()};
    while (!simulation.finished()) {
        simulation.step();
        frames.push_back(simulation.frame());
    }
    return frames;
}

} // namespace

TEST_CASE("Seeking in any order gives the bits of a plain run", "[playback]") {
    const std::vector<Frame> frames = plain_frames(hopping_scene());
    Playback playback(GENERATE(PlaybackLimits{}, all_in_background));
    open_run(playback, hopping_scene());
    for (const int frame : {700, 0, 64, 63, 65, 128, 129, 1, 699, 350, 350}) {
        playback.seek(frame);
        playback.finish();
        CHECK(playback.simulation().frame() == frames[frame]);
        CHECK(playback.record().paths[0][frame] == frames[frame].movers[0].state.position);
        CHECK((playback.step_count() > 0) == (frame > 0));
    }
}

TEST_CASE("A long run goes on in the background, and can be cancelled or replaced", "[playback]") {
    Scene scene = hopping_scene();
    scene.settings.frames = 10'000'000;
    Playback playback;
    playback.set_scene(std::make_shared<const Scene>(scene));
    CHECK(playback.busy());
    CHECK(playback.progress() < 1);
    playback.seek(scene.settings.frames);
    playback.cancel();
    playback.finish();
    CHECK(playback.cancelled());
    CHECK(playback.last_frame() < scene.settings.frames);
    CHECK(playback.simulation().frame().number == playback.last_frame());
    playback.rerun();
    open_run(playback, walking_scene());
    CHECK(playback.record().size() == 121);
}

TEST_CASE("A thinned record stays within its bound and loses no contact", "[playback]") {
    const std::vector<Frame> frames = plain_frames(hopping_scene());
    Playback playback({all_in_background.slice, 100});
    open_run(playback, hopping_scene());
    const RunRecord& record = playback.record();
    REQUIRE(record.size() <= 100);
    REQUIRE(record.size() == 700U / record.stride + 1);
    for (const Frame& frame : frames) {
        const std::size_t sample = record.sample_at(frame.number);
        if (frame.number % record.stride == 0)
            CHECK(record.paths[0][sample] == frame.movers[0].state.position);
        if (frame.movers[0].result.blocker.collider != no_collider)
            CHECK((record.samples[0][sample].marks & mark::contact) != 0);
    }
}

TEST_CASE("Solver steps go forwards and backwards through the frames", "[playback]") {
    Playback playback;
    open_run(playback, step_scene(3));
    playback.seek(32, 0);
    std::vector<std::pair<int, int>> visited;
    for (int i = 0; i < 20; ++i) {
        visited.emplace_back(playback.frame(), playback.step());
        REQUIRE(playback.step() >= 0);
        playback.step_solver(1);
    }
    CHECK(playback.frame() > 33);
    CHECK(std::ranges::adjacent_find(visited, std::greater_equal()) == visited.end());
    for (; !visited.empty(); visited.pop_back()) {
        playback.step_solver(-1);
        CHECK(std::pair(playback.frame(), playback.step()) == visited.back());
    }
}

TEST_CASE("Playing keeps the scene's rate, and stops or loops at the end", "[playback]") {
    Playback playback;
    open_run(playback, walking_scene());
    playback.play();
    for (int i = 0; i < 8; ++i)
        playback.update(0.125);
    CHECK(playback.frame() == 60);
    const bool looping = GENERATE(false, true);
    playback.set_looping(looping);
    for (int i = 0; i < 9; ++i)
        playback.update(0.125);
    CHECK(playback.playing() == looping);
    CHECK(playback.frame() == (looping ? 0 : 120));
}

TEST_CASE("An edit keeps the frame, and judges the expectations again", "[playback]") {
    Scene scene = step_scene(0.32);
    scene.expect = {{.first = 120, .last = 120, .mover = "hero", .x = Range{5, 7}}};
    Playback playback;
    open_run(playback, scene);
    playback.seek(100);
    CHECK(playback.record().expectations[0].outcome == Outcome::failed);
    CHECK(next_failure(playback.record(), 0, 1) == 120);
    scene.movers[0].solver.step_height = 0.35;
    open_run(playback, scene);
    CHECK(playback.simulation().frame() == plain_frames(scene)[100]);
    CHECK(playback.record().expectations[0].outcome == Outcome::passed);
    CHECK_FALSE(next_failure(playback.record(), 0, 1));
}

TEST_CASE("Jumps find where contacts begin, and columns keep the extremes", "[playback]") {
    Playback playback;
    open_run(playback, hopping_scene());
    const RunRecord& record = playback.record();
    // 1.69 m at 0.05 m a frame.
    CHECK(next_contact(record, 0, 0, 1) == 34);
    CHECK(next_contact(record, 0, 200, -1) == 34);
    CHECK(next_contact(record, 0, 34, 1).value() > 400);
    CHECK_FALSE(next_contact(record, 0, 34, -1));
    CHECK(next_ground_change(record, 0, 0, 1) == 101);
    const std::vector<TimelineColumn> columns = timeline_columns(record, 0, 0, 700, 10);
    CHECK(columns.size() <= 10);
    CHECK(columns.back().last == 700);
    const auto height = static_cast<std::size_t>(Plot::height);
    CHECK(columns[1].plots[height].high ==
          std::ranges::max(record.paths[0], {}, [](const Vec3& at) { return at.y; }).y);
}

TEST_CASE("Offered expectations hold, and fail once the run is another", "[playback]") {
    Scene scene = step_scene(0.2);
    scene.movers[0].input.push_back({90, Vec3(0)});
    Playback playback;
    open_run(playback, scene);
    for (const int frame : {70, 110}) {
        playback.seek(frame);
        playback.finish();
        for (const OfferedExpectation& offer : offered_expectations(playback, {}))
            scene.expect.push_back(offer.expectation);
    }
    REQUIRE(scene.expect.size() == 8);
    for (const Verdict& verdict : judge_scene(scene))
        CHECK(verdict.outcome == Outcome::passed);
    scene.movers[0].input = {{0, Vec3(1, 0, 0)}, {80, {}, 5}};
    scene.objects.push_back(scene.objects[0]);
    scene.objects.back().id = "pole";
    scene.objects.back().shape = Shape::make_sphere(0.1);
    scene.objects.back().position = scene.movers[0].position + Vec3(-20, 0, 0);
    scene.objects.back().motion.velocity = {900, 0, 0};
    scene.movers[0].solver.method = Method::iterate;
    for (const Verdict& verdict : judge_scene(scene))
        CHECK(verdict.outcome == Outcome::failed);
}

} // namespace pushback::test
