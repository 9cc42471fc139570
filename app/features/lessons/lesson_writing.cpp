#include "app/features/lessons/lesson_writing.hpp"

#include "app/editor/playback/shots.hpp"
#include "app/features/lessons/lesson_player.hpp"
#include "core/scene/fields/field_change.hpp"
#include "core/scene/fields/field_path.hpp"

namespace pushback {
namespace {

/// Three views are too small to read from the back of a room, so a page takes the main one.
Shot lesson_shot(const Editor& editor) {
    const View shown = editor.cameras.maximised;
    return current_shot(editor, shown == View::all ? View::perspective : shown);
}

std::string contrasting_value(Scene scene, const std::string& path) {
    const NumberRef target = value_at(scene, path);
    const Field& field = *target.field;
    if (field.kind == FieldKind::flag) {
        target.set(1 - target.get());
    } else if (field.kind == FieldKind::choice) {
        auto index = static_cast<std::size_t>(target.get());
        do
            index = (index + 1) % field.choices.size();
        while (field.choices[index] == nullptr);
        target.set(static_cast<double>(index));
    } else {
        const double larger = field.clamp(target.get() == 0 ? 1 : target.get() * 2);
        target.set(larger != target.get() ? larger : field.clamp(target.get() / 2));
    }
    return value_text(scene, path);
}

} // namespace

void show_page_in_views(Editor& editor, LessonPlayer& player, int page) {
    player.turn_to(editor, page);
    if (!has_lesson(editor)) return;
    const Shot& shot = editor.scene().presentation.lesson.pages[player.page()].shot;
    editor.overlays.changes.clear();
    show_shot(editor, shot);
    editor.cameras.maximised = shot.view == View::top || shot.view == View::side ? shot.view : View::all;
}

void explore_page(Editor& editor, LessonPlayer& player) {
    const Page page = editor.scene().presentation.lesson.pages.at(player.page());
    const std::vector<FieldChange> tried = player.tried();
    const LessonMoment moment = player.moment();
    close_lesson_reader(editor, player);
    editor.edit("Explore a page", [&](Scene& scene) {
        for (const FieldChange& change : page.set)
            apply_change(scene, change);
        for (const FieldChange& change : tried)
            apply_change(scene, change);
        if (page.compare.empty()) return;
        for (const FieldChange& change : page.compare.front().set)
            apply_change(scene, change);
    });
    show_page_in_views(editor, player, static_cast<int>(player.page()));
    if (moment.frame) editor.playback.seek(*moment.frame, moment.step - 1);
}

void add_lesson_page(Editor& editor, LessonPlayer& player) {
    player.update(editor, 0);
    const int place = has_lesson(editor) ? static_cast<int>(player.page()) + 1 : 0;
    editor.playback.pause();
    const Page page{.shot = lesson_shot(editor)};
    editor.edit("Add a page", [&](Scene& scene) {
        std::vector<Page>& pages = scene.presentation.lesson.pages;
        pages.insert(pages.begin() + place, page);
    });
    player.turn_to(editor, place);
    editor.show_panel(lesson_panel::pages);
}

void edit_lesson_page(Editor& editor, LessonPlayer& player, const std::function<void(Page&)>& change,
                      const std::string& merge) {
    const std::size_t page = player.page();
    editor.edit(
        "Edit a page", [&](Scene& scene) { change(scene.presentation.lesson.pages.at(page)); }, merge);
}

void retake_lesson_page(Editor& editor, LessonPlayer& player) {
    edit_lesson_page(editor, player, [shot = lesson_shot(editor)](Page& page) { page.shot = shot; });
}

void move_lesson_page(Editor& editor, LessonPlayer& player, int by) {
    const int to = static_cast<int>(player.page()) + by;
    if (to < 0 || std::cmp_greater_equal(to, editor.scene().presentation.lesson.pages.size())) return;
    editor.edit("Move a page", [&](Scene& scene) {
        std::vector<Page>& pages = scene.presentation.lesson.pages;
        std::swap(pages[player.page()], pages[static_cast<std::size_t>(to)]);
    });
    player.turn_to(editor, to);
}

void remove_lesson_page(Editor& editor, LessonPlayer& player) {
    const auto page = static_cast<int>(player.page());
    if (!has_lesson(editor)) return;
    editor.edit("Remove a page", [&](Scene& scene) {
        std::vector<Page>& pages = scene.presentation.lesson.pages;
        pages.erase(pages.begin() + page);
    });
    player.turn_to(editor, page);
}

std::vector<std::string> offered_lesson_paths(const Editor& editor) {
    const Scene& scene = editor.scene();
    std::vector<std::string> owners;
    if (!editor.selection().empty())
        owners.push_back(item_id(scene, editor.selection().back()));
    else if (editor.playback.actor() < scene.movers.size())
        owners.push_back(scene.movers[editor.playback.actor()].id);
    owners.emplace_back(scene.flat.fighters.empty() ? "settings" : "stage");
    std::vector<std::string> paths;
    for (const std::string& owner : owners)
        for (std::string& path : changeable_paths(scene, owner))
            paths.push_back(std::move(path));
    return paths;
}

void compare_on_lesson_page(Editor& editor, LessonPlayer& player, const std::string& path) {
    const std::string key = path.substr(path.rfind('.') + 1);
    edit_lesson_page(editor, player, [&](Page& page) {
        page.compare.clear();
        for (const std::string& value :
             {value_text(editor.scene(), path), contrasting_value(editor.scene(), path)})
            page.compare.push_back({{std::string(key).append(" = ").append(value), ""}, {{path, value}}});
    });
}

} // namespace pushback
