// How long the editor takes, under method godot, from the move of a wall to the whole new path.
#include "app/editor/playback/playback.hpp"
#include "core/simulation/failure.hpp"
#include "tests/bench/levels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <utility>

namespace pushback::bench {
namespace {

/// The walker meets the wall after a second, and presses along it into a box. Corners cost Godot the most.
void measure_drag(const char* name, const Level& level, GodotPhysics physics) {
    Scene scene = editing_scene(level);
    scene.objects[0] = Object{{"dragged", Shape::make_wall({2, -9, -40}, {2, -9, 40}, 20)}};
    scene.movers[0].input = {{0, Vec3(2, 0, 1)}};
    scene.movers[0].solver.method = Method::godot;
    scene.movers[0].solver.godot.physics_engine = physics;
    Playback playback;
    std::vector<double> times;
    std::vector<Vec3> path;
    for (int move = 0; move <= 20; ++move) {
        scene.objects[0].position.x -= 0.02;
        const auto edited = std::make_shared<const Scene>(scene);
        const auto start = std::chrono::steady_clock::now();
        playback.set_scene(edited);
        playback.finish();
        times.push_back(
            std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
        throw_if_failed(playback.simulation_at(scene.settings.frames).frame());
        if (std::exchange(path, playback.record().paths[0]) == playback.record().paths[0])
            throw std::runtime_error("the path did not follow the wall");
    }
    const std::vector<double> warm(times.begin() + 1, times.end());
    fmt::print("{:<20}{:<16}{:>10.0f}{:>12.0f}{:>12.0f}\n", name,
               physics == GodotPhysics::jolt ? "Jolt Physics" : "GodotPhysics3D", times[0], median(warm),
               std::ranges::max(warm));
}

void measure_godot() {
    fmt::print("\n{:<20}{:<16}{:>10}{:>12}{:>12}\n", "Drag, 600 frames", "Godot's engine", "First, ms",
               "Median, ms", "Worst, ms");
    for (const GodotPhysics physics : {GodotPhysics::godot, GodotPhysics::jolt}) {
        measure_drag("100 boxes", box_level(100), physics);
        measure_drag("1,000 boxes", box_level(1000), physics);
    }
}

} // namespace
} // namespace pushback::bench

int main() try { pushback::bench::measure_godot(); } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
