// The commands that every editor has, in the order of their menus.
#pragma once

#include "app/editor/editor.hpp"

namespace pushback {

void add_file_commands(Registry& registry);
void add_edit_commands(Registry& registry);
void add_view_commands(Registry& registry);
/// One for each placeable, so it follows every feature.
void add_placing_commands(Registry& registry);
/// Those that end their menus. Quit asks about the scene, and leaves the rest to `quit`.
void add_closing_commands(Registry& registry, const std::function<void(Editor&)>& quit);

/// Drops the notices that have been shown for long enough.
void age_notices(Editor& editor, double seconds);

} // namespace pushback
