// The panels for choosing, reading and writing lessons.
#pragma once

#include "app/features/lessons/lesson_player.hpp"

#include <imgui.h>

namespace pushback {

PanelDraw lesson_gallery_panel(LessonPlayer& player);
PanelDraw lesson_reader_panel(LessonPlayer& player);
PanelDraw lesson_pages_panel(LessonPlayer& player);

} // namespace pushback
