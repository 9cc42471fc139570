// Lua calls the system's sines and powers. A script is given those of core/geometry/maths in their place.
#pragma once

#include <string>
#include <string_view>

struct lua_State;

namespace pushback {

/// Replaces the functions of `math`, and adds the one that with_portable_powers() calls.
void open_portable_maths(lua_State* lua);

/// Lua has no hook for ^ between numbers, so each becomes a call. Lines keep their numbers. `source` must
/// compile.
std::string with_portable_powers(std::string_view source);

} // namespace pushback
