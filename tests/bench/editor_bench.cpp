// The editor's own work for one frame, less rasterising: its views alone, and then the whole real window.
#include "app/diagram/scene/scene_diagram.hpp"
#include "app/render/offscreen_renderer.hpp"
#include "tests/bench/levels.hpp"
#include "tests/ui/driver.hpp"

#include <fmt/format.h>

#include <chrono>

namespace pushback::bench {
namespace {

/// The mover walks, and the first object is dragged, at every frame.
void measure_drawing(Renderer& renderer, const char* name, const Scene& scene, bool whole_level) {
    Simulation simulation(scene);
    std::vector<Vec3> path;
    for (Simulation run = simulation; !run.finished(); run.step())
        path.push_back(run.frame().movers[0].state.position);
    simulation.run_to(90);
    std::vector<double> times;
    int calls = 0;
    std::size_t rebuilt = 0;
    for (int frame = 0; frame < 22; ++frame) {
        FrameTrace trace;
        simulation.step(&trace);
        const auto start = std::chrono::steady_clock::now();
        Diagram diagram = build_diagram({.simulation = simulation,
                                         .trace = &trace,
                                         .paths = {{path}},
                                         .selection = {scene.objects[0].id}});
        diagram.solids[0].pose.position.x += 0.01 * frame;
        double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        calls = 0;
        for (const View view : {View::perspective, View::top, View::side}) {
            const bool main = view == View::perspective;
            Camera camera = make_camera(view, main ? Vec2(860, 700) : Vec2(420, 350));
            (whole_level ? frame_all : main ? frame_run : frame_step)(camera, diagram);
            // Reading the picture waits for the rasteriser, so that it is not timed with the next view.
            renderer.draw_image(diagram, camera, 1, main);
            seconds += renderer.stats().own_seconds;
            calls += renderer.stats().draw_calls;
            if (frame > 0) rebuilt += renderer.stats().solids_rebuilt;
        }
        if (frame > 0) times.push_back(seconds);
    }
    fmt::print("{:<20}{:<14}{:>8.2f}{:>12}{:>16}\n", name, whole_level ? "whole level" : "following",
               median(times) * 1000, calls, rebuilt);
}

/// Drags the first object about with the mouse, so that each frame edits the scene and runs it again.
void measure_window(const char* name, const Scene& scene) {
    test::Driver ui;
    save_scene(scene, ui.folder().path() / "level.json");
    ui.start({"level.json"});
    ui.click("item:dragged");
    ui.press("f");
    const Vec2 grip = ui.pixel_of(scene.objects[0].position + Vec3(0, 3, 0));
    ui.move_to(grip);
    ui.xdotool({"mousedown", "1"});
    std::vector<double> resting;
    std::vector<double> dragging;
    for (int move = 1; move <= 15; ++move) {
        ui.move_to(grip + Vec2(move % 2 == 0 ? 40 + move : -40 - move, 0));
        resting.push_back(ui.number("own_seconds"));
        dragging.push_back(ui.number("edit_seconds"));
    }
    if (ui.number("dirty") == 0) throw std::runtime_error("the drag moved nothing");
    fmt::print("{:<20}{:>14.2f}{:>14.2f}\n", name, median(resting) * 1000, median(dragging) * 1000);
}

void measure_editor() {
    const std::array<std::pair<const char*, Scene>, 3> scenes{
        {{"100 boxes", editing_scene(box_level(100))},
         {"10,000 boxes", editing_scene(box_level(10000))},
         {"200,000 triangles", editing_scene(terrain_level())}}};
    fmt::print("\n{:<20}{:<14}{:>8}{:>12}{:>16}\n", "Three views", "Cameras", "ms", "Draw calls",
               "Solids rebuilt");
    OffscreenRenderer().run([&](Renderer& renderer) {
        for (const bool whole_level : {false, true})
            for (const auto& [name, scene] : scenes)
                measure_drawing(renderer, name, scene, whole_level);
    });
    fmt::print("\n{:<20}{:>14}{:>14}\n", "Whole window", "At rest, ms", "Dragging, ms");
    for (const auto& [name, scene] : scenes)
        measure_window(name, scene);
    measure_window("100,000 boxes", editing_scene(box_level(100000)));
}

} // namespace
} // namespace pushback::bench

int main() try { pushback::bench::measure_editor(); } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
