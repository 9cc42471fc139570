// A scene as a Godot 4 project that plays.
#pragma once

#include "core/controllers/godot/godot_project.hpp"
#include "pushback/phrase.hpp"
#include "pushback/scene.hpp"

namespace pushback {

/// Throws InputError for a 2D scene.
ProjectFiles godot_export(const Scene& scene);

/// What the project lacks of the scene, or does otherwise.
std::vector<Phrase> godot_export_gaps(const Scene& scene);

} // namespace pushback
