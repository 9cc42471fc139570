// Finds the user's Godot.
#pragma once

#include <string>

namespace pushback {

/// The one that the variable GODOT names, or else the user's settings, or else the first on the path that
/// will do. Throws InputError if there is none, or it is too old.
std::string godot_program();

} // namespace pushback
