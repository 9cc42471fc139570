// The parts of the editor's own window. Each draws into the ImGui window that is current.
#pragma once

#include "app/ui/panels.hpp"

namespace pushback {

/// The whole window, for one frame.
void draw_shell(Editor& editor, const Panels& panels);

void draw_menu_bar(Editor& editor);
void draw_toolbar(Editor& editor);
void draw_status_bar(Editor& editor);
void draw_scene_list(Editor& editor);
void draw_inspector(Editor& editor, const Panels& panels);
/// Fills the current window with one view.
void draw_view(Editor& editor, const Panels& panels, View view, bool main);
void draw_gizmos(const Editor& editor, const ViewFrame& frame, bool hovered);

/// Floating panels, dialogs, questions and the file browser. `corner` is the views' bottom right.
void draw_dialogs(Editor& editor, const Panels& panels, const Vec2& corner);
/// Above the given corner, which is their bottom right.
void draw_notices(Editor& editor, const Vec2& corner);
/// The content of the browser's dialog.
void draw_file_browser(Editor& editor);
/// Starts the row of buttons at a dialog's foot, so that these end at its right edge.
void begin_button_row(const std::vector<const char*>& labels, bool spaced = true);

/// The palette, the shortcut sheet, About and the import options.
void add_shell_panels(Panels& panels);

} // namespace pushback
