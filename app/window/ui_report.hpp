// Tells a test what the window shows, so that it can find widgets by name and wait for results.
#pragma once

#include "app/editor/editor.hpp"

namespace pushback {

/// The environment variable that names the report's file.
inline constexpr const char* ui_report_variable = "PUSHBACK_UI_REPORT";

struct FrameFacts {
    int marks = 0;           ///< presses of the Pause key whose earlier input has had its effect
    bool idle = false;       ///< no frame will follow by itself
    double own_seconds = 0;  ///< spent on the frame, less the drawing of the views and the window
    double edit_seconds = 0; ///< the same, for the last frame that showed a changed scene
};

/// Replaces the file with JSON about the frame that has just been shown.
void write_ui_report(Editor& editor, const std::filesystem::path& file, const FrameFacts& facts);

} // namespace pushback
