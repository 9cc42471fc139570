#include "app/editor/commands/icons.hpp"
#include "app/editor/playback/shots.hpp"
#include "app/features/export/picture_work.hpp"
#include "app/features/export/project_command.hpp"
#include "app/text/language.hpp"
#include "app/ui/widgets/widgets.hpp"

#include <fmt/format.h>

namespace pushback {
namespace {

/// One entry of File > Export.
struct ExportEntry {
    const char* id;
    const char* label;
    const char* help;
    const char* extension;
    View view = View::automatic;
    enum class Content : std::uint8_t { moment, strip, steps, run } content = Content::moment;
};

ExportRequest export_request(const Editor& editor, const ExportEntry& entry) {
    using Content = ExportEntry::Content;
    ExportRequest request{.shot = current_shot(editor, entry.view), .size = {1920, 1200}, .scale = 2};
    Shot& shot = request.shot;
    if (entry.content != Content::moment) shot.step = 0;
    if (entry.content != Content::moment || entry.view != View::automatic) {
        request.size = {960, 600};
        request.scale = 1;
    }
    if (entry.content == Content::strip) {
        request.strip = true;
        request.size = {420, 320};
        if (shot.view == View::all) shot.camera.reset();
    } else if (entry.content == Content::run) {
        shot.frame.reset();
        if (shot.view == View::all) shot.view = View::perspective;
    }
    return request;
}

void start_export(Editor& editor, PictureWork& pictures, ExportRequest request,
                  const std::filesystem::path& file) {
    request.format = export_format(file);
    pictures.export_file(editor, file,
                         [request, scene = editor.document.shared(), palette = editor.palette()](
                             OffscreenRenderer& renderer, const PictureWork::Report& report) mutable {
                             request.progress = report;
                             PictureMaker maker(scene, palette);
                             return export_bytes(renderer, maker, request);
                         });
}

void ask_export(Editor& editor, PictureWork& pictures, const ExportEntry& entry) {
    editor.playback.pause();
    const ExportRequest request = export_request(editor, entry);
    std::string name = export_stem(editor);
    if (request.shot.frame) name += fmt::format("-{}", *request.shot.frame);
    if (request.strip) name += "-steps";
    if (entry.view != View::automatic) name += "-" + view_names()[static_cast<std::size_t>(entry.view)];
    FileRequest asking{tr("Export"),
                       FileRequest::Mode::save,
                       {entry.extension},
                       name + entry.extension,
                       [&pictures, request](Editor& now, const std::filesystem::path& file) {
                           start_export(now, pictures, request, file);
                       }};
    if (request.strip) asking.extensions.emplace_back(".svg");
    editor.ask_file(std::move(asking));
}

bool can_export(const Editor& editor, const ExportEntry& entry) {
    if (entry.view != View::automatic) return (entry.view == View::two_d) == !is_3d(editor);
    const bool of_steps =
        entry.content == ExportEntry::Content::strip || entry.content == ExportEntry::Content::steps;
    return !of_steps || editor.playback.step_count() > 0;
}

void draw_export_progress(Editor& editor, PictureWork& pictures) {
    if (!pictures.busy()) editor.hide_panel("export");
    ImGui::ProgressBar(static_cast<float>(pictures.progress()));
    if (button("Cancel")) pictures.cancel();
}

} // namespace

void add_export(Registry& registry, PictureWork& pictures) {
    using Content = ExportEntry::Content;
    const std::array<ExportEntry, 7> entries{{
        {"export.png", "Picture (PNG)...", "What the views show now", ".png"},
        {"export.top", "Top view (SVG)...", "A drawing that scales, for slides and print", ".svg", View::top},
        {"export.side", "Side view (SVG)...", "A drawing that scales, for slides and print", ".svg",
         View::side},
        {"export.2d", "2D view (SVG)...", "A drawing that scales, for slides and print", ".svg", View::two_d},
        {"export.strip", "Strip of this frame's steps...", "Every step side by side, as PNG or SVG", ".png",
         View::automatic, Content::strip},
        {"export.steps", "This frame's steps (GIF)...", "An animation of each step in turn", ".gif",
         View::automatic, Content::steps},
        {"export.run", "Whole run (GIF)...", "An animation of the run, from this camera", ".gif",
         View::automatic, Content::run},
    }};
    for (const ExportEntry& entry : entries)
        registry.commands.add(
            {.id = entry.id,
             .menu = "File/Export",
             .label = entry.label,
             .run = [&pictures, entry](Editor& editor) { ask_export(editor, pictures, entry); },
             .enabled = [&pictures, entry](
                            const Editor& editor) { return !pictures.busy() && can_export(editor, entry); },
             .help = entry.help,
             .icon = std::string_view(entry.extension) == ".gif" ? icon::film : icon::picture});
    add_project_export(registry);
    registry.updates.emplace_back([&pictures](Editor& editor, double) { pictures.update(editor); });
    registry.panels.add({.id = "export",
                         .title = "Exporting",
                         .place = PanelPlace::floating,
                         .draw = [&pictures](Editor& editor) { draw_export_progress(editor, pictures); },
                         .width = 18});
}

} // namespace pushback
