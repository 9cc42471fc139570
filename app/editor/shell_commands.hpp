// The commands that every editor has, in the order of their menus.
#pragma once

#include "app/editor/editor.hpp"

namespace pushback {

void add_file_commands(Features& features);
void add_edit_commands(Features& features);
void add_view_commands(Features& features);
/// One for each placeable, so it follows every feature.
void add_placing_commands(Features& features);
/// Those that end their menus, such as Quit.
void add_closing_commands(Features& features);

/// Drops the notices that have been shown for long enough.
void age_notices(Editor& editor, double seconds);

} // namespace pushback
