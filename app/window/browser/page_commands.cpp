#include "app/editor/commands/icons.hpp"
#include "app/features/links/scene_links.hpp"
#include "app/platform/site.hpp"
#include "app/text/language.hpp"
#include "app/window/browser/page_editor.hpp"
#include "core/system/browser/page.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace pushback {
namespace {

std::string address_of_view(const Editor& editor, const LessonPlayer& player) {
    return site_address() + "#" + link_text(link_to_view(editor, player));
}

void download_with_files(Editor& editor) {
    const SceneLink bundle = scene_with_files(editor);
    for (const auto& [name, bytes] : bundle.files)
        ask_page("bundleBytes", std::string(name).append("\n").append(bytes));
    ask_page("downloadBundle", std::filesystem::path(bundle.scene).stem().string());
}

} // namespace

void add_page_commands(Application& application) {
    Registry& registry = application.editor.registry;
    registry.panels.file_sources = draw_page_pickers;
    const LessonPlayer& player = application.lessons;
    registry.commands.add({.id = "file.download",
                           .menu = "File",
                           .label = "Download with its files",
                           .run = download_with_files,
                           .help = "The scene with its scripts, profiles and meshes, in one zip",
                           .icon = icon::download,
                           .separated = true});
    registry.commands.add(
        {.id = "file.link",
         .menu = "File",
         .label = "Copy a link",
         .shortcut = "Alt+C",
         .run =
             [&player](Editor& editor) {
                 editor.set_clipboard(address_of_view(editor, player));
                 editor.notify(tr("Copied a link to what is shown."));
             },
         .help = "An address that holds this scene, frame and step, or this page of the lesson",
         .everywhere = true});
    registry.commands.add(
        {.id = "file.embed",
         .menu = "File",
         .label = "Copy as embedded HTML",
         .shortcut = "Shift+Alt+C",
         .run =
             [&player](Editor& editor) {
                 editor.set_clipboard(fmt::format(
                     R"(<iframe src="{}" title="Pushback" width="960" height="600" loading="lazy" )"
                     R"(allow="fullscreen; clipboard-write"></iframe>)",
                     xml_escaped(address_of_view(editor, player))));
                 editor.notify(tr("Copied a link to what is shown."));
             },
         .help = "The same, as an iframe for your own pages",
         .everywhere = true});
    registry.commands.add(
        {.id = "help.notices", .menu = "Help", .label = "Licence notices", .run = [](Editor&) {
             ask_page("showNotices");
         }});
}

} // namespace pushback
