// The parts of the editor's own window. Each draws into the ImGui window that is current, and those that are
// made by a function hold what they remember from frame to frame.
#pragma once

#include "app/editor/editor.hpp"

namespace pushback {

/// The whole window.
PanelDraw make_shell();

void draw_menu_bar(Editor& editor);
void draw_toolbar(Editor& editor);
void draw_status_bar(Editor& editor);
PanelDraw make_scene_list();
PanelDraw make_inspector();

/// Fills the current window with one view.
using ViewDraw = std::function<void(Editor&, View view, bool main)>;
ViewDraw make_views();
void draw_gizmos(const Editor& editor, const ViewFrame& frame, bool hovered);

/// Floating panels, dialogs, questions and the file browser. `corner` is the views' bottom right.
using DialogsDraw = std::function<void(Editor&, const Vec2& corner)>;
DialogsDraw make_dialogs();
/// Above the given corner, which is their bottom right.
void draw_notices(Editor& editor, const Vec2& corner);
/// The content of the browser's dialog.
PanelDraw make_file_browser();

/// Starts the row of buttons at a dialog's foot, so that these end at its right edge.
void begin_button_row(const std::vector<const char*>& labels, bool spaced = true);

/// The palette, the shortcut sheet and About; and an import's options, progress and report.
void add_shell_panels(Panels& panels);
void add_import_panels(Panels& panels);

} // namespace pushback
