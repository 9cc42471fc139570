// Between what the editor shows and a Shot.
#pragma once

#include "app/editor/editor.hpp"

namespace pushback {

/// What the editor shows now. View::automatic takes the maximised view, or all three.
Shot current_shot(const Editor& editor, View view = View::automatic);

/// Goes to a shot's frame and step, and takes its camera and overlays if it has any.
void show_shot(Editor& editor, const Shot& shot);

/// Pauses at a frame, if there is one.
void jump_to(Editor& editor, std::optional<int> frame);

} // namespace pushback
