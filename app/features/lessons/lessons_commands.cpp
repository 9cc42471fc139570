#include "app/editor/commands/icons.hpp"
#include "app/features/export/picture_work.hpp"
#include "app/features/lessons/lesson_export.hpp"
#include "app/features/lessons/lesson_library.hpp"
#include "app/features/lessons/lesson_writing.hpp"
#include "app/features/lessons/page_export.hpp"
#include "app/features/lessons/panels/lessons_panels.hpp"
#include "app/features/links/scene_links.hpp"
#include "app/platform/site.hpp"
#include "app/text/language.hpp"

namespace pushback {
namespace {

/// Empty if there is no site to run the lesson, or a link cannot hold it.
std::string live_lesson_link(Editor& editor) {
    if (site_address().empty()) return {};
    try {
        SceneLink link = link_to_scene(editor);
        link.language = editor.preferences.language;
        return site_address() + "#" + link_text(link);
    } catch (const InputError& error) {
        editor.notify(tr(Phrase{"The pages will not be live. {0}", {error.what()}}), Notice::Tone::warning);
        return {};
    }
}

void start_lesson_export(Editor& editor, PictureWork& pictures, const std::filesystem::path& file) {
    pictures.export_file(
        editor, file,
        [scene = editor.document.shared(), palette = editor.palette(),
         live = live_lesson_link(editor)](OffscreenRenderer& renderer, const PictureWork::Report& report) {
            ExportRequest request = lesson_html_request();
            request.progress = report;
            return lesson_html(renderer, *scene, palette, request, live);
        });
}

void ask_lesson_export(Editor& editor, PictureWork& pictures) {
    const std::filesystem::path& path = editor.document.path();
    editor.ask_file({tr("Export"),
                     FileRequest::Mode::save,
                     {".html"},
                     (path.empty() ? "lesson" : path.stem().string()) + ".html",
                     [&pictures](Editor& now, const std::filesystem::path& file) {
                         start_lesson_export(now, pictures, file);
                     }});
}

/// The page as the reader has it, or else as its author left it.
void ask_page_export(Editor& editor, const LessonPlayer& player, PictureWork& pictures, bool strip) {
    const bool reading = reading_lesson(editor);
    Scene scene = editor.scene();
    if (reading) scene.presentation.lesson.pages.at(player.page()).arithmetic = player.arithmetic;
    std::optional<LessonMoment> moment;
    if (reading && !player.moment().playing)
        moment = {player.moment().frame, player.moment().step, 1, false, player.moment().camera};
    const auto make = [lesson = std::move(scene), page = player.page(), moment, palette = editor.palette(),
                       tried = reading ? player.tried() : std::vector<FieldChange>()](
                          OffscreenRenderer& renderer, const ExportRequest& request) {
        LessonStage stage(lesson, page, tried, palette);
        return page_bytes(renderer, stage, moment.value_or(stage.opening()), request);
    };
    const auto start = [&pictures, make, strip](Editor& now, const std::filesystem::path& file) {
        pictures.export_file(now, file, [=](OffscreenRenderer& renderer, const PictureWork::Report& report) {
            ExportRequest request{.format = export_format(file), .strip = strip, .progress = report};
            if (request.format == ExportFormat::png && !strip) request.scale = 2;
            request.size = strip ? page_strip_cell : request.size * request.scale;
            return make(renderer, request);
        });
    };
    std::vector<std::string> kinds{".png", ".svg"};
    if (!strip) kinds.emplace_back(".gif");
    editor.ask_file({tr("Export"), FileRequest::Mode::save, kinds,
                     "page-" + std::to_string(player.page() + 1) + ".png", start});
}

/// With no lesson to go on to, an end holds, so that one click too many does not reset the page.
void turn_lesson_page(Editor& editor, LessonPlayer& player, int by) {
    const int page = static_cast<int>(player.page()) + by;
    if (std::exchange(player.blank, false) || page < 0) return;
    if (std::cmp_less(page, editor.scene().presentation.lesson.pages.size()))
        player.turn_to(editor, page);
    else if (const LibraryEntry* next = next_lesson(editor.scene()))
        open_library_entry(editor, player, *next);
}

void step_lesson_frames(LessonPlayer& player, int by) {
    if (player.stage() != nullptr)
        player.seek(player.moment().frame.value_or(player.stage()->last_frame()) + by);
}

void leave_lesson_view(Editor& editor, LessonPlayer& player) {
    if (editor.panel_open(lesson_panel::gallery)) {
        editor.hide_panel(lesson_panel::gallery);
    } else if (player.presenting) {
        open_lesson_reader(editor, player, false);
    } else {
        close_lesson_reader(editor, player);
        show_page_in_views(editor, player, static_cast<int>(player.page()));
    }
}

void add_lesson_menu(CommandTable& commands, LessonPlayer& player, PictureWork& pictures) {
    commands.add({.id = "lessons.gallery",
                  .menu = "Lessons",
                  .label = "Gallery",
                  .shortcut = "Ctrl+G",
                  .run = [&](Editor& editor) { editor.show_panel(lesson_panel::gallery); },
                  .enabled = [&](const Editor& editor) { return !editor.playback.live(); },
                  .help = "Choose a lesson or an exercise",
                  .icon = icon::grid,
                  .everywhere = true});
    commands.add({.id = "lessons.read",
                  .menu = "Lessons",
                  .label = "Read the lesson",
                  .run = [&](Editor& editor) { open_lesson_reader(editor, player, false); },
                  .enabled = has_lesson,
                  .help = "Go through this scene's pages",
                  .icon = icon::book});
    commands.add({.id = "lessons.present",
                  .menu = "Lessons",
                  .label = "Present",
                  .shortcut = "Shift+F5",
                  .run = [&](Editor& editor) { open_lesson_reader(editor, player, true); },
                  .enabled = has_lesson,
                  .checked = [&](const Editor&) { return player.presenting; },
                  .help = "Full screen and large type, for a projector and a clicker",
                  .icon = "\uf108",
                  .everywhere = true});
    commands.add({.id = "lessons.pages",
                  .menu = "Lessons",
                  .label = "Write a lesson",
                  .run = [&](Editor& editor) { editor.show_panel(lesson_panel::pages); },
                  .help = "The pages of this scene, and their captions",
                  .icon = icon::pencil,
                  .separated = true});
    commands.add({.id = "lessons.add_page",
                  .menu = "Lessons",
                  .label = "Add a page",
                  .run = [&](Editor& editor) { add_lesson_page(editor, player); },
                  .help = "A new page with this frame, step, view and camera",
                  .icon = icon::plus});
    const auto can_export = [&](const Editor& editor) { return has_lesson(editor) && !pictures.busy(); };
    commands.add({.id = "lessons.export",
                  .menu = "Lessons",
                  .label = "Export as HTML...",
                  .run = [&](Editor& editor) { ask_lesson_export(editor, pictures); },
                  .enabled = can_export,
                  .help = "One file that steps through the pages in any browser",
                  .icon = icon::upload});
    commands.add({.id = "lessons.export_page",
                  .menu = "Lessons",
                  .label = "Export this page...",
                  .run = [&](Editor& editor) { ask_page_export(editor, player, pictures, false); },
                  .enabled = can_export,
                  .help = "With its caption and sums, as .png, .svg or an animated .gif",
                  .icon = icon::picture,
                  .everywhere = true});
    commands.add({.id = "lessons.export_strip",
                  .menu = "Lessons",
                  .label = "Export this page as a strip...",
                  .run = [&](Editor& editor) { ask_page_export(editor, player, pictures, true); },
                  .enabled = can_export,
                  .help = "Each step of its frame with its sums, side by side",
                  .icon = icon::film});
}

void add_language_commands(CommandTable& commands) {
    // Each language is named in itself, so that someone who cannot read the other finds it.
    for (const auto& [code, name] : {std::pair{"en", "English (en)"}, std::pair{"ja", "日本語 (ja)"}})
        commands.add(
            {.id = std::string("language.") + code,
             .menu = "View/Language (言語)",
             .label = name,
             .run = [chosen = code](Editor& editor) { editor.preferences.language = chosen; },
             .checked = [chosen =
                             code](const Editor& editor) { return editor.preferences.language == chosen; }});
}

void add_lesson_reader_keys(CommandTable& commands, LessonPlayer& player) {
    const auto add = [&](const char* id, const char* label, const char* keys, const char* glyph,
                         std::function<void(Editor&)> run, bool repeats = false) {
        commands.add({.id = std::string("lessons.") + id,
                      .label = label,
                      .shortcut = keys,
                      .run = std::move(run),
                      .enabled = reading_lesson,
                      .icon = glyph,
                      .repeats = repeats,
                      .everywhere = true});
    };
    add("next", "Next page", "Right PageDown Down Enter", icon::right,
        [&](Editor& e) { turn_lesson_page(e, player, 1); });
    add("previous", "Previous page", "Left PageUp Up", icon::left,
        [&](Editor& e) { turn_lesson_page(e, player, -1); });
    add("first", "First page", "Home", icon::first, [&](Editor& e) { player.turn_to(e, 0); });
    add("reset", "Reset the page", "R", icon::undo,
        [&](Editor& e) { player.turn_to(e, static_cast<int>(player.page())); });
    add("play", "Play or pause the page", "Space", icon::play, [&](Editor&) { player.toggle_play(); });
    add("next_step", "Next step of the page", "]", icon::next, [&](Editor&) { player.step_solver(1); }, true);
    add(
        "previous_step", "Previous step of the page", "[", icon::previous,
        [&](Editor&) { player.step_solver(-1); }, true);
    add(
        "next_frame", "Next frame of the page", ".", nullptr, [&](Editor&) { step_lesson_frames(player, 1); },
        true);
    add(
        "previous_frame", "Previous frame of the page", ",", nullptr,
        [&](Editor&) { step_lesson_frames(player, -1); }, true);
    add("arithmetic", "Show the arithmetic", "A", icon::calculator,
        [&](Editor&) { player.arithmetic ^= true; });
    add("larger", "Larger sums and code", "= Shift+=", nullptr,
        [&](Editor&) { player.text_steps = std::min(player.text_steps + 1, 5); });
    add("smaller", "Smaller sums and code", "-", nullptr,
        [&](Editor&) { player.text_steps = std::max(player.text_steps - 1, -3); });
    add(
        "scroll_down", "Scroll the sums and code down", "Shift+Down", nullptr,
        [&](Editor&) { player.scroll += 3; }, true);
    add(
        "scroll_up", "Scroll the sums and code up", "Shift+Up", nullptr, [&](Editor&) { player.scroll -= 3; },
        true);
    add("blank", "Blank the screen", "B", nullptr, [&](Editor&) { player.blank ^= true; });
    add("language", "Switch the language", "L", icon::translate,
        [&](Editor& e) { e.preferences.language = e.preferences.language == "ja" ? "en" : "ja"; });
    add("full_screen", "Present from this page", "F5", nullptr,
        [&](Editor& e) { open_lesson_reader(e, player, true); });
    add("explore", "Explore this page in the editor", "E", icon::pencil,
        [&](Editor& e) { explore_page(e, player); });
    commands.add({.id = "lessons.leave",
                  .label = "Leave the lesson",
                  .shortcut = "Esc",
                  .run = [&](Editor& editor) { leave_lesson_view(editor, player); },
                  .enabled =
                      [&](const Editor& editor) {
                          return editor.panel_open(lesson_panel::gallery) || reading_lesson(editor);
                      },
                  .icon = icon::close,
                  .everywhere = true});
}

} // namespace

void add_lessons(Registry& registry, LessonPlayer& player, PictureWork& pictures) {
    add_lesson_menu(registry.commands, player, pictures);
    add_language_commands(registry.commands);
    add_lesson_reader_keys(registry.commands, player);
    Panels& panels = registry.panels;
    panels.add({.id = lesson_panel::pages, .title = "Lesson", .draw = lesson_pages_panel(player)});
    panels.add({.id = lesson_panel::reader,
                .title = "Lesson",
                .place = PanelPlace::full_window,
                .draw = lesson_reader_panel(player)});
    panels.add({.id = lesson_panel::gallery,
                .title = "Gallery",
                .place = PanelPlace::full_window,
                .draw = lesson_gallery_panel(player)});
    registry.updates.emplace_back([&](Editor& editor, double seconds) { player.update(editor, seconds); });
}

} // namespace pushback
