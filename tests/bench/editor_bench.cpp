// The drawing work of one frame of the editor, less rasterising: building the diagram, and laying out and
// sending its three views. Prints medians.
#include "app/diagram/scene_diagram.hpp"
#include "app/render/studio.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <random>

namespace pushback {
namespace {

Scene scene_with_walker() {
    Scene scene;
    Mover& hero = scene.movers.emplace_back();
    hero.id = "hero";
    hero.shape = Shape::make_capsule(0.3, 1.8);
    hero.position = {0, 4, 0};
    hero.input = {{0, Vec3(3, 0, 1)}};
    return scene;
}

void add_bench_object(Scene& scene, Shape shape, const Vec3& position, double turn) {
    Object object;
    object.id = fmt::format("object-{}", scene.objects.size());
    object.shape = std::move(shape);
    object.position = position;
    object.rotation.y = turn;
    scene.objects.push_back(std::move(object));
}

Scene scene_of_boxes(int count) {
    Scene scene = scene_with_walker();
    std::mt19937 random(1);
    const auto between = [&](double low, double high) {
        return std::uniform_real_distribution(low, high)(random);
    };
    const double half = 2 * std::sqrt(count);
    add_bench_object(scene, Shape::make_box({2 * half + 80, 1, 2 * half + 80}), {0, -0.5, 0}, 0);
    while (std::ssize(scene.objects) < count) {
        const Vec3 size{between(0.5, 3), between(0.5, 3), between(0.5, 3)};
        const Vec3 position{between(-half, half), size.y / 2, between(-half, half)};
        add_bench_object(scene, Shape::make_box(size), position, between(0, 360));
    }
    return scene;
}

Scene scene_of_terrain() {
    constexpr std::uint32_t side = 318;
    TriangleMesh mesh;
    for (std::uint32_t z = 0; z < side; ++z) {
        for (std::uint32_t x = 0; x < side; ++x) {
            mesh.vertices.emplace_back(x - side / 2.0, 2 * std::sin(x * 0.15) * std::cos(z * 0.11),
                                       z - side / 2.0);
            const std::uint32_t at = z * side + x;
            if (x == 0 || z == 0) continue;
            mesh.triangles.push_back({at, at - side, at - side - 1});
            mesh.triangles.push_back({at, at - side - 1, at - 1});
        }
    }
    Scene scene = scene_with_walker();
    add_bench_object(scene, Shape::make_mesh(std::move(mesh)), Vec3(0), 0);
    add_bench_object(scene, Shape::make_box(Vec3(1)), {3, 2, 3}, 0);
    return scene;
}

/// The mover walks, and the last object is dragged, at every frame.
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
                                         .selection = {scene.objects.back().id}});
        diagram.solids[scene.objects.size() - 1].pose.position.x += 0.01 * frame;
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
    std::ranges::sort(times);
    fmt::print("{:<20}{:<14}{:>8.2f}{:>12}{:>16}\n", name, whole_level ? "whole level" : "following",
               times[times.size() / 2] * 1000, calls, rebuilt);
}

} // namespace
} // namespace pushback

int main() {
    try {
        pushback::Studio().run([](pushback::Renderer& renderer) {
            fmt::print("{:<20}{:<14}{:>8}{:>12}{:>16}\n", "Scene", "Cameras", "ms", "Draw calls",
                       "Solids rebuilt");
            for (const bool whole_level : {false, true}) {
                pushback::measure_drawing(renderer, "100 boxes", pushback::scene_of_boxes(100), whole_level);
                pushback::measure_drawing(renderer, "10,000 boxes", pushback::scene_of_boxes(10000),
                                          whole_level);
                pushback::measure_drawing(renderer, "200,000 triangles", pushback::scene_of_terrain(),
                                          whole_level);
            }
        });
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        return 2;
    }
}
