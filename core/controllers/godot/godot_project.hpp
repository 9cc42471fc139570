// What method `godot` and an exported project have in common.
#pragma once

#include "pushback/solver.hpp"

#include <map>

namespace pushback {

/// Texts by their file names.
using ProjectFiles = std::map<std::string, std::string>;

/// The folder `project`, as it was built in.
ProjectFiles godot_sources();

/// Those, with project.godot filled in. `name` must be a GDScript literal.
ProjectFiles godot_project(const std::string& name, double rate, GodotPhysics physics);

/// Properties of character.gd and their values, each of which is both JSON and GDScript.
std::vector<std::pair<const char*, std::string>> godot_properties(const SolverSettings& solver);

} // namespace pushback
