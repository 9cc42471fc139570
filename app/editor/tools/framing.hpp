// Keeps the cameras on what matters until the user moves them.
#pragma once

#include "app/editor/editor.hpp"

namespace pushback {

/// The usual angles, with the whole scene in sight.
void reset_cameras(Editor& editor);
/// Gives a view's camera its size. The top and side views follow the step, and a main view that has not been
/// moved since reset_cameras() still shows the whole scene.
void fit_camera(Editor& editor, View view, const Vec2& size, const Diagram& diagram);
/// The selection, or with none the whole scene.
void frame_selection(Editor& editor);
/// Brings the main camera close to the step shown, and makes the small views follow it again.
void frame_shown_step(Editor& editor);

} // namespace pushback
