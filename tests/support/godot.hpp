// The real Godot 4, for tests.
#pragma once

#include "core/controllers/godot/godot_program.hpp"
#include "pushback/scene.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/toolchains.hpp"

#include <cstdlib>

namespace pushback::test {

/// It also keeps what Godot writes out of the user's own folders.
inline bool have_godot() {
    static const TempDir home;
    for (const char* variable : {"XDG_STATE_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"})
        setenv(variable, home.path().c_str(), 1);
    if (const std::filesystem::path own = source_path("build-godot/godot"); std::filesystem::exists(own))
        setenv("GODOT", own.c_str(), 0);
    try {
        return !godot_program().empty();
    } catch (const InputError&) {
        return have_toolchain("Godot 4", false);
    }
}

inline Scene under_godot(Scene scene, GodotPhysics physics) {
    for (Mover& mover : scene.movers) {
        mover.solver.method = Method::godot;
        mover.solver.godot.physics_engine = physics;
    }
    return scene;
}

} // namespace pushback::test
