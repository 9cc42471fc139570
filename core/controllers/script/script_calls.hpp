// What a script can call: vectors, print, mark and the methods of its mover.
#pragma once

#include "core/controllers/script/lua_sandbox.hpp"
#include "core/controllers/script/script_controller.hpp"
#include "core/controllers/script/script_move.hpp"

#include <unordered_map>

namespace pushback {

/// What the calls act on, for one run of the sandbox.
struct ScriptCalls {
    ScriptMove* move = nullptr; ///< null while the file's top level runs
    const ColliderNames* names = nullptr;
    Trace* trace = nullptr;
    std::unordered_map<const void*, Hit> hits; ///< by the table that the script was given
    int moves = 0;
    int notes = 0;

    /// It must last until the run ends.
    void attach(lua_State* lua);
};

/// Adds them to the library, and pushes the mover.
void open_script_calls(lua_State* lua);
/// Pushes the two arguments of `step`.
void push_step_arguments(lua_State* lua, const Vec3& wanted);

} // namespace pushback
