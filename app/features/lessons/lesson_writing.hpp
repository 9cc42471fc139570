// Writing a lesson in the editor. Each edit acts on the player's page, and can be undone.
#pragma once

#include "app/editor/editor.hpp"
#include "app/features/lessons/lesson_player.hpp"

namespace pushback {

/// Turns to a page, and gives the editor's views its frame, step and camera.
void show_page_in_views(Editor& editor, LessonPlayer& player, int page);
/// Leaves the reader for the editor, at the same moment. The changes of the page, of the reader and of the
/// first variant become one edit.
void explore_page(Editor& editor, LessonPlayer& player);

/// After the current page, from what is on screen.
void add_lesson_page(Editor& editor, LessonPlayer& player);
void retake_lesson_page(Editor& editor, LessonPlayer& player);
void move_lesson_page(Editor& editor, LessonPlayer& player, int by);
void remove_lesson_page(Editor& editor, LessonPlayer& player);
void edit_lesson_page(Editor& editor, LessonPlayer& player, const std::function<void(Page&)>& change,
                      const std::string& merge = {});

/// Those of the selected item, or else of the mover whose steps are shown; then the scene's settings.
std::vector<std::string> offered_lesson_paths(const Editor& editor);
/// Puts the field's value beside another: a flag's opposite, the next choice, or twice the number.
void compare_on_lesson_page(Editor& editor, LessonPlayer& player, const std::string& path);

} // namespace pushback
