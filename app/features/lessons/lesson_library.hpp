// The lessons and exercises that are built into the program.
#pragma once

#include "app/editor/editor.hpp"
#include "app/features/lessons/lesson_player.hpp"

namespace pushback {

struct LibraryEntry {
    std::string name; ///< the file's, without its extension
    Scene scene;
    bool exercise = false;
};

/// The lessons and then the exercises, each in the order of their names.
const std::vector<LibraryEntry>& lesson_library();
/// The built-in lesson after this one. Null after the last, and for a lesson that is not built in.
const LibraryEntry* next_lesson(const Scene& scene);
/// A lesson opens in the reader, and an exercise in the editor.
void show_library_entry(Editor& editor, LessonPlayer& player, const LibraryEntry& entry);
/// The same, after asking about unsaved edits.
void open_library_entry(Editor& editor, LessonPlayer& player, const LibraryEntry& entry);

} // namespace pushback
