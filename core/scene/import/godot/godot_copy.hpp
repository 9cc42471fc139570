// A private copy of a Godot scene, without its scripts, and the user's Godot at work on it.
#pragma once

#include "core/controllers/godot/godot_project.hpp"
#include "core/scene/import/level.hpp"
#include "core/text/json.hpp"

namespace pushback {

/// The folder `project`, as it was built in.
ProjectFiles godot_import_sources();

/// Gives `hear` each message of the scripts in `project`. Throws InputError.
void ask_godot_about(const LevelRequest& request, const std::function<void(const JsonValue&)>& hear);

/// Throws InputError if the message lacks it.
const JsonValue& godot_member(const JsonValue& message, std::string_view key);

} // namespace pushback
