#include "app/editor/commands/icons.hpp"
#include "app/editor/commands/shell_commands.hpp"
#include "app/editor/document/relinking.hpp"
#include "app/editor/document/scene_files.hpp"
#include "app/text/language.hpp"
#include "core/system/browser.hpp"

namespace pushback {

void add_file_commands(Registry& registry) {
    CommandTable& table = registry.commands;
    table.add(
        {.id = "file.new",
         .menu = "File",
         .label = "New scene",
         .shortcut = "Ctrl+N",
         .run = [](Editor& editor) { editor.confirm_discard([](Editor& ready) { ready.set_scene({}); }); },
         .icon = icon::file});
    const auto browse = [](Editor& editor) {
        editor.ask_file({tr("Open scene"), FileRequest::Mode::open, {".json"}, "", open_scene_file});
    };
    table.add({.id = "file.open",
               .menu = "File",
               .label = "Open...",
               .shortcut = "Ctrl+O",
               .run = [browse](Editor& editor) { editor.confirm_discard(browse); },
               .icon = icon::open});
    table.add({.id = "file.save",
               .menu = "File",
               .label = "Save",
               .shortcut = "Ctrl+S",
               .run = [](Editor& editor) { save_then(editor, {}); },
               .icon = icon::save,
               .separated = true,
               .everywhere = true});
    table.add({.id = "file.save_as",
               .menu = "File",
               .label = "Save as...",
               .shortcut = "Ctrl+Shift+S",
               .run = [](Editor& editor) { save_then(editor, {}, true); }});
    table.add({.id = "file.import",
               .menu = "File",
               .label = "Import...",
               .shortcut = "Ctrl+I",
               .run =
                   [](Editor& editor) {
                       editor.ask_file(
                           {tr("Import"), FileRequest::Mode::open, import_extensions(), "", begin_import});
                   },
               .help = "Bring in a level, a model or a MUGEN character",
               .icon = icon::download,
               .separated = true});
    table.add({.id = "file.import_again",
               .menu = "File",
               .label = "Import again",
               .shortcut = "Ctrl+Shift+I",
               .run = import_again,
               .enabled = [](const Editor& editor) { return !editor.scene().imports.empty(); },
               .help = "Read the level's source again, and keep what you added"});
    registry.updates.emplace_back([](Editor& editor, double) { editor.importer.update(editor); });
    table.add({.id = "file.relink",
               .menu = "File",
               .label = "Relink...",
               .run = browse_for_missing_file,
               .enabled = [](const Editor& editor) { return !missing_files(editor.scene()).empty(); },
               .help = "Find a mesh or a picture that has moved"});
}

void add_closing_commands(Registry& registry, const std::function<void(Editor&)>& quit) {
    CommandTable& table = registry.commands;
    if (!in_browser)
        table.add({.id = "file.quit",
                   .menu = "File",
                   .label = "Quit",
                   .shortcut = "Ctrl+Q",
                   .run = [quit](Editor& editor) { editor.confirm_discard(quit); },
                   .separated = true,
                   .everywhere = true});
    table.add({.id = "help.palette",
               .menu = "Help",
               .label = "Command palette",
               .shortcut = "Ctrl+P Ctrl+Shift+P",
               .run = [](Editor& editor) { editor.show_panel("palette"); },
               .help = "Find any command by typing part of its name",
               .icon = icon::search});
    table.add({.id = "help.shortcuts",
               .menu = "Help",
               .label = "Shortcuts",
               .shortcut = "F1",
               .run = [](Editor& editor) { editor.show_panel("shortcuts"); },
               .help = "Every key, and what the mouse does",
               .icon = icon::keyboard});
    table.add({.id = "help.welcome",
               .menu = "Help",
               .label = "Opening scene",
               .run = [](Editor& editor) { editor.confirm_discard(open_welcome_scene); },
               .icon = icon::home});
    table.add({.id = "help.about",
               .menu = "Help",
               .label = "About Pushback",
               .run = [](Editor& editor) { editor.show_panel("about"); },
               .icon = icon::info,
               .separated = true});
}

} // namespace pushback
