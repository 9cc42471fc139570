// The points of a page's figure, as widgets.
#pragma once

#include "app/features/lessons/lesson_player.hpp"

namespace pushback {

/// Call it before the view's own widget, so that a point takes a press from the camera. `corner` is on the
/// screen, and `scale` is the screen's pixels to one of the picture's.
void figure_handles(LessonPlayer& player, std::size_t pane, const Pane& view, const Vec2& corner,
                    double scale);

} // namespace pushback
