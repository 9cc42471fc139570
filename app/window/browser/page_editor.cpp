#include "app/window/browser/page_editor.hpp"

#include "app/editor/document/scene_files.hpp"
#include "app/features/links/scene_links.hpp"
#include "app/text/language.hpp"
#include "app/window/editor_window.hpp"
#include "core/system/browser/page.hpp"
#include "core/text/fingerprint.hpp"
#include "core/text/json.hpp"

namespace pushback {
namespace {

void open_page_link(Application& application, const std::string& text) {
    // The page downloads what is saved, and these files were not.
    ask_page("store");
    application.editor.attempt([&] {
        open_link(application.editor, application.lessons, parse_link(text), home_folder() / "links");
    });
    ask_page("store", "quietly");
}

void take_page_message(Application& application, const JsonValue& message) {
    Editor& editor = application.editor;
    const std::string& kind = message.items.at(0).text;
    const std::string text = message.items.size() > 1 ? message.items[1].text : "";
    if (kind == "link") {
        open_page_link(application, text);
    } else if (kind == "files") {
        std::vector<std::filesystem::path> files;
        for (const JsonValue& file : std::span(message.items).subspan(1))
            files.emplace_back(file.text);
        take_page_files(editor, files);
    } else if (kind == "windowed") {
        editor.full_screen = false;
    } else if (kind == "no storage") {
        editor.notify(
            tr(Phrase{"This browser will not keep your work, so save before you leave. {0}", {text}}),
            Notice::Tone::error);
    } else if (kind == "no clipboard") {
        editor.notify(tr("The browser refused to copy."), Notice::Tone::warning);
    } else if (kind == "no fibers") {
        editor.notify(tr("This browser is too old, so the page stands still during long work. Use Chrome "
                         "137, Firefox 153, Safari 27 or later."));
    } else if (kind == "hash") {
        ask_page("hashed", run_hash(text));
    } else if (kind == "failed") {
        editor.notify(text, Notice::Tone::error);
    }
    editor.redraw();
}

void open_in_page(Application& application) {
    Editor& editor = application.editor;
    add_page_commands(application);
    open_welcome_scene(editor);
    if (const std::string link = ask_page("link"); !link.empty())
        open_page_link(application, link);
    else if (const std::string file = ask_page("lastScene"); !file.empty() && std::filesystem::exists(file))
        editor.attempt([&] { open_scene_file(editor, file); });
}

void attend_to_page(Application& application, bool work_kept) {
    Editor& editor = application.editor;
    for (const JsonValue& message : parse_json(ask_page("messages"), "page").items)
        editor.attempt([&] { take_page_message(application, message); });
    const bool unsaved = editor.document.dirty() || application.scripts.any();
    ask_page("work", !work_kept ? "at risk" : unsaved ? "unsaved" : "saved");
    ask_page("scene", editor.document.path().string());
}

} // namespace

void run_editor_in_page() {
    give_page_turns([] {
        try {
            std::filesystem::current_path(home_folder());
            // An embedded page keeps its own work, so that it asks about no other page's.
            const std::string frame = ask_page("frameName");
            run_hosted_editor(
                {state_folder() / (frame.empty() ? "autosave" : "autosave-" + fingerprint(frame)),
                 open_in_page, attend_to_page});
        } catch (const std::exception& error) {
            ask_page("fail", error.what());
        }
        return -1.0;
    });
}

} // namespace pushback
