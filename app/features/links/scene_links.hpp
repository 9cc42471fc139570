// Puts what the editor shows into a link, and shows what a link holds.
#pragma once

#include "app/features/lessons/lesson_player.hpp"
#include "app/features/links/link_text.hpp"

namespace pushback {

/// The scene and the files that it names, laid out as they are on the disk. Throws InputError.
SceneLink scene_with_files(const Editor& editor);
/// The same, or just the name of a built-in lesson.
SceneLink link_to_scene(const Editor& editor);
/// With the page being read, or else the frame and step shown. Throws InputError.
SceneLink link_to_view(const Editor& editor, const LessonPlayer& player);

/// Asks about unsaved edits first. The link's files go into a folder within `folder`, and replace none.
/// Throws InputError, and then leaves the editor and the files as they were.
void open_link(Editor& editor, LessonPlayer& player, const SceneLink& link,
               const std::filesystem::path& folder);

} // namespace pushback
