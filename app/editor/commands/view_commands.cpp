#include "app/editor/commands/icons.hpp"
#include "app/editor/commands/shell_commands.hpp"
#include "app/editor/tools/framing.hpp"

#include <fmt/format.h>

namespace pushback {
namespace {

void add_camera_commands(CommandTable& table) {
    table.add({.id = "view.frame",
               .menu = "View",
               .label = "Frame selection",
               .shortcut = "F",
               .run = frame_selection,
               .help = "With nothing selected, the whole scene",
               .icon = icon::target});
    table.add({.id = "view.frame_step",
               .menu = "View",
               .label = "Frame the step",
               .shortcut = "Shift+F",
               .run = frame_shown_step,
               .help = "Go close to the mover in the frame shown"});
    table.add({.id = "view.reset", .menu = "View", .label = "Reset cameras", .run = reset_cameras});
    const auto add_layout = [&](View view, const char* id, const char* label, const char* key) {
        table.add({.id = id,
                   .menu = "View",
                   .label = label,
                   .shortcut = key,
                   .run =
                       [view](Editor& editor) {
                           editor.cameras.maximised = editor.cameras.maximised == view ? View::all : view;
                       },
                   .enabled = is_3d,
                   .checked = [view](const Editor& editor) { return editor.cameras.maximised == view; },
                   .separated = view == View::perspective});
    };
    add_layout(View::perspective, "view.perspective", "Maximise perspective", "Ctrl+1");
    add_layout(View::top, "view.top", "Maximise top", "Ctrl+2");
    add_layout(View::side, "view.side", "Maximise side", "Ctrl+3");
    table.add({.id = "view.panels",
               .menu = "View",
               .label = "Hide panels",
               .shortcut = "Shift+Space",
               .run =
                   [](Editor& editor) {
                       if (editor.open_panels.erase("views only") == 0)
                           editor.open_panels.insert("views only");
                   },
               .checked = [](const Editor& editor) { return editor.panel_open("views only"); },
               .help = "Give the whole window to the views"});
    table.add({.id = "view.full_screen",
               .menu = "View",
               .label = "Full screen",
               .shortcut = "F11",
               .run = [](Editor& editor) { editor.full_screen = !editor.full_screen; },
               .checked = [](const Editor& editor) { return editor.full_screen; },
               .everywhere = true});
}

void add_overlay_commands(CommandTable& table) {
    for (const OverlayInfo& overlay : overlay_table()) {
        const char* name = overlay.name;
        table.add({.id = std::string("overlay.") + name,
                   .menu = "View/Show",
                   .label = overlay.title,
                   .run = [name](Editor& editor) { editor.overlays.set(name, !editor.overlays.on(name)); },
                   .checked = [name](const Editor& editor) { return editor.overlays.on(name); },
                   .help = overlay.help,
                   .separated = &overlay == overlay_table().data()});
    }
    for (const int factor : {0, 1, 2, 5, 10, 20, 50, 100})
        table.add({.id = fmt::format("magnify.{}", factor),
                   .menu = "View/Magnify arrows",
                   .label = factor == 0 ? "Automatic" : fmt::format("\u00d7{}", factor),
                   .run = [factor](Editor& editor) { editor.magnify = factor; },
                   .checked = [factor](const Editor& editor) { return editor.magnify == factor; }});
}

void reset_layout(Editor& editor) {
    const Preferences usual;
    for (const auto member :
         {&Preferences::list_width, &Preferences::inspector_width, &Preferences::bottom_height,
          &Preferences::main_view_share, &Preferences::top_view_share, &Preferences::timeline_share})
        editor.preferences.*member = usual.*member;
    editor.cameras.maximised = View::all;
    editor.hide_panel("views only");
}

void add_look_commands(CommandTable& table) {
    table.add({.id = "view.light",
               .menu = "View",
               .label = "Light theme",
               .run = [](Editor& editor) { editor.preferences.light = !editor.preferences.light; },
               .checked = [](const Editor& editor) { return editor.preferences.light; },
               .separated = true});
    for (const int percent : {0, 75, 100, 125, 150, 175, 200, 250, 300})
        table.add(
            {.id = fmt::format("scale.{}", percent),
             .menu = "View/UI scale",
             .label = percent == 0 ? "As the desktop" : fmt::format("{}%", percent),
             .run = [percent](Editor& editor) { editor.preferences.ui_scale = percent / 100.0; },
             .checked =
                 [percent](const Editor& editor) { return editor.preferences.ui_scale == percent / 100.0; }});
    table.add({.id = "view.reset_layout", .menu = "View", .label = "Reset layout", .run = reset_layout});
}

} // namespace

void add_view_commands(Registry& registry) {
    add_camera_commands(registry.commands);
    add_overlay_commands(registry.commands);
    add_look_commands(registry.commands);
}

} // namespace pushback
