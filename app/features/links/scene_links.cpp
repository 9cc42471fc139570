#include "app/features/links/scene_links.hpp"

#include "app/editor/document/scene_files.hpp"
#include "app/features/lessons/lesson_library.hpp"
#include "core/scene/format/scene_text.hpp"
#include "core/text/files.hpp"
#include "core/text/json.hpp"
#include "core/text/strings.hpp"

#include <algorithm>

namespace pushback {
namespace {

namespace fs = std::filesystem;

bool lies_within(const fs::path& file, const fs::path& folder) {
    const fs::path way = file.lexically_normal().lexically_relative(folder.lexically_normal());
    return !way.empty() && *way.begin() != "..";
}

/// Looks at every text, so that it needs no list of the keys that name files.
void refuse_outside_files(const JsonValue& value, const fs::path& from, const fs::path& folder) {
    for (const JsonValue& item : value.items)
        refuse_outside_files(item, from, folder);
    if (value.text.empty()) return;
    const fs::path named = named_file(from, value.text);
    std::error_code missing;
    if (!lies_within(named, folder) && fs::exists(named, missing) && !fs::is_directory(named, missing))
        throw InputError("The link cannot be opened: it names " + in_quotes(value.text) +
                         ", which is not its own file.");
}

void check_unpacked_link(const SceneLink& link, const fs::path& folder) {
    for (const auto& [name, text] : link.files) {
        JsonValue root;
        try {
            root = parse_json(decode_text(text), name);
        } catch (const InputError&) {
            continue; // so it cannot be read as a scene or a profile, and names no files
        }
        refuse_outside_files(root, (folder / name).parent_path(), folder);
    }
    parse_scene_leniently(link.files.at(link.scene), folder / link.scene);
}

/// Returns the scene's file. A folder is used again only while it holds just what the link does.
fs::path unpack_link(const SceneLink& link, const fs::path& parent) {
    const std::string stem = safe_file_name(fs::path(link.scene).stem().string());
    for (int number = 1;; ++number) {
        const fs::path folder = parent / (number == 1 ? stem : stem + "-" + std::to_string(number));
        const auto is_there = [&](const auto& file) {
            return stored_text(folder / file.first) == decode_text(file.second);
        };
        const bool fresh = !fs::exists(folder);
        if (!fresh && !std::ranges::all_of(link.files, is_there)) continue;
        try {
            for (const auto& [name, text] : link.files) {
                make_folder((folder / name).parent_path());
                if (fresh) write_file(folder / name, text);
            }
            check_unpacked_link(link, folder);
        } catch (const InputError&) {
            if (fresh) fs::remove_all(folder);
            throw;
        }
        return folder / link.scene;
    }
}

const LibraryEntry& lesson_named(const std::string& name) {
    std::vector<std::string> names;
    for (const LibraryEntry& entry : lesson_library()) {
        if (entry.name == name) return entry;
        names.push_back(entry.name);
    }
    throw InputError("The link cannot be opened: there is no lesson " + in_quotes(name) + "." +
                     did_you_mean(name, names));
}

void go_to_linked_place(Editor& editor, LessonPlayer& player, const SceneLink& link) {
    if (link.page > 0 && has_lesson(editor)) {
        open_lesson_reader(editor, player, false);
        player.turn_to(editor, link.page - 1);
        return;
    }
    if (!link.frame) return;
    close_lesson_reader(editor, player);
    if (link.mover > 0 && std::cmp_less_equal(link.mover, editor.space().actors(editor.scene()).size()))
        editor.playback.set_actor(link.mover - 1);
    editor.playback.seek(*link.frame, link.step - 1);
}

} // namespace

SceneLink scene_with_files(const Editor& editor) {
    const Document& document = editor.document;
    const fs::path folder = document.folder();
    Scene scene = editor.scene();
    scene.imports.clear(); // their sources are not needed to run it
    std::set<fs::path> named;
    each_value(scene_record(), &scene, [&](const Field& field, void* value) {
        if (field.use != FieldUse::file || field.text(value).empty()) return;
        const fs::path file = named_file(folder, field.text(value)).lexically_normal();
        named.insert(file);
        field.set_text(value, file_name_from(folder, file));
    });
    fs::path top = folder;
    for (const fs::path& file : named)
        while (!lies_within(file, top) && top.has_relative_path())
            top = top.parent_path();

    SceneLink link;
    for (const fs::path& file : named)
        link.files[file.lexically_relative(top).generic_string()] = read_bytes(file);
    fs::path own = document.path();
    if (own.empty()) own = folder / (safe_file_name(scene.name.empty() ? "scene" : scene.name) + ".json");
    link.scene = own.lexically_relative(top).generic_string();
    link.files[link.scene] = commented_scene_text(scene, *document.file().text).with_strays_at_end();
    return link;
}

SceneLink link_to_scene(const Editor& editor) {
    const std::vector<LibraryEntry>& library = lesson_library();
    const auto built_in = std::ranges::find(library, editor.scene(), &LibraryEntry::scene);
    return built_in != library.end() ? SceneLink{.lesson = built_in->name} : scene_with_files(editor);
}

SceneLink link_to_view(const Editor& editor, const LessonPlayer& player) {
    SceneLink link = link_to_scene(editor);
    if (reading_lesson(editor)) {
        link.page = static_cast<int>(player.page()) + 1;
        return link;
    }
    link.frame = editor.playback.frame();
    link.step = editor.playback.step() + 1;
    link.mover = static_cast<int>(editor.playback.actor()) + 1;
    return link;
}

void open_link(Editor& editor, LessonPlayer& player, const SceneLink& link, const fs::path& folder) {
    const LibraryEntry* lesson = link.lesson.empty() ? nullptr : &lesson_named(link.lesson);
    const fs::path file = link.scene.empty() ? fs::path() : unpack_link(link, folder);
    if (!link.language.empty()) editor.preferences.language = link.language;
    if (lesson == nullptr && file.empty()) return;
    editor.confirm_discard([&player, link, lesson, file](Editor& ready) {
        if (lesson != nullptr) {
            show_library_entry(ready, player, *lesson);
        } else {
            open_scene_file(ready, file);
            ready.hide_panel(lesson_panel::gallery);
            close_lesson_reader(ready, player);
        }
        go_to_linked_place(ready, player, link);
    });
}

} // namespace pushback
