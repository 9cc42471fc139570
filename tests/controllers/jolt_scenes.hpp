// What the tests of method `jolt` share.
#pragma once

#include "core/controllers/jolt/jolt_level.hpp"
#include "pushback/simulation.hpp"
#include "tests/support/courses.hpp"
#include "tests/support/toolchains.hpp"

namespace pushback::test {

inline bool have_jolt() {
    INFO(jolt_unavailable());
    return have_toolchain("Jolt 5.5", jolt_unavailable().empty());
}

/// The hero walks along X at 4 m/s, by the stick.
inline Scene jolt_scene(std::vector<Object> obstacles = {}, glm::dvec2 stick = {1, 0}) {
    Scene scene = walking_scene(std::move(obstacles));
    scene.movers[0].solver.method = Method::jolt;
    scene.movers[0].input = {{.stick = stick}};
    return scene;
}

inline Object jolt_object(const Shape& shape, const Vec3& position, const Vec3& rotation = Vec3(0)) {
    return {{"thing", shape, position, rotation}};
}

inline Object jolt_platform(const Vec3& low, const Vec3& high, const Vec3& velocity, double spin = 0) {
    Object platform = block("platform", low, high);
    platform.motion.velocity = velocity;
    platform.motion.spin.y = spin;
    return platform;
}

/// The first mover, from frame 0.
inline std::vector<MoverState> jolt_path(const Scene& scene) {
    Simulation simulation(scene);
    std::vector<MoverState> path{simulation.frame().movers[0].state};
    while (!simulation.finished()) {
        simulation.step();
        path.push_back(simulation.frame().movers[0].state);
    }
    if (simulation.frame().failure) FAIL(simulation.frame().failure->message);
    return path;
}

} // namespace pushback::test
