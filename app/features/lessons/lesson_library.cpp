#include "app/features/lessons/lesson_library.hpp"

#include "app/features/lessons/lesson_player.hpp"
#include "app/features/lessons/lesson_writing.hpp"
#include "app/platform/embedded.hpp"

#include <algorithm>
#include <tuple>

namespace pushback {

const std::vector<LibraryEntry>& lesson_library() {
    static const std::vector<LibraryEntry> library = [] {
        std::vector<LibraryEntry> entries;
        for (const EmbeddedFile& file : embedded_files()) {
            const std::filesystem::path path(file.name);
            const bool exercise = path.parent_path() == "scenes/exercises";
            if (exercise || path.parent_path() == "scenes/lessons")
                entries.push_back({path.stem().string(), parse_scene(file.bytes, path), exercise});
        }
        std::ranges::sort(entries, {},
                          [](const LibraryEntry& entry) { return std::tie(entry.exercise, entry.name); });
        return entries;
    }();
    return library;
}

const LibraryEntry* next_lesson(const Scene& scene) {
    const std::vector<LibraryEntry>& library = lesson_library();
    for (std::size_t i = 1; i < library.size() && !library[i].exercise; ++i)
        if (library[i - 1].scene.presentation.lesson.title == scene.presentation.lesson.title)
            return &library[i];
    return nullptr;
}

void show_library_entry(Editor& editor, LessonPlayer& player, const LibraryEntry& entry) {
    editor.set_scene(entry.scene);
    editor.hide_panel(lesson_panel::gallery);
    player.update(editor, 0);
    show_page_in_views(editor, player, 0);
    if (entry.exercise)
        close_lesson_reader(editor, player);
    else
        open_lesson_reader(editor, player, player.presenting);
}

void open_library_entry(Editor& editor, LessonPlayer& player, const LibraryEntry& entry) {
    editor.confirm_discard([&entry, &player](Editor& ready) { show_library_entry(ready, player, entry); });
}

} // namespace pushback
