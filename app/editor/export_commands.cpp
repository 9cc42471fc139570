#include "app/editor/icons.hpp"
#include "app/editor/picture_work.hpp"
#include "app/editor/snapshot_review.hpp"
#include "app/text/language.hpp"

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
    if (entry.content != Content::moment) {
        request.size = {960, 600};
        request.scale = 1;
        shot.step = 0;
    }
    if (entry.content == Content::strip) {
        request.strip = true;
        request.size = {420, 320};
        if (shot.view == View::all) shot.camera.reset();
    } else if (entry.content == Content::run) {
        shot.frame.reset();
        if (shot.view == View::all) shot.view = View::perspective;
    } else if (entry.view != View::automatic) {
        request.size = {960, 600};
        request.scale = 1;
    }
    return request;
}

void start_export(Editor& editor, ExportRequest request, const std::filesystem::path& file) {
    request.format = export_format(file);
    editor.state<PictureWork>().export_file(
        editor, file,
        [request, scene = editor.document.shared(),
         palette = editor.palette()](OffscreenRenderer& renderer, const PictureWork::Report& report) mutable {
            request.progress = report;
            PictureMaker maker(scene, palette);
            return export_bytes(renderer, maker, request);
        });
}

void ask_export(Editor& editor, const ExportEntry& entry) {
    editor.playback.pause();
    const ExportRequest request = export_request(editor, entry);
    std::string name = editor.document.path().empty() ? "scene" : editor.document.path().stem().string();
    if (request.shot.frame) name += fmt::format("-{}", *request.shot.frame);
    if (request.strip) name += "-steps";
    if (entry.view != View::automatic) name += "-" + view_names()[static_cast<std::size_t>(entry.view)];
    FileRequest asking{
        tr("Export"),
        FileRequest::Mode::save,
        {entry.extension},
        name + entry.extension,
        [request](Editor& now, const std::filesystem::path& file) { start_export(now, request, file); }};
    if (request.strip) asking.extensions.emplace_back(".svg");
    editor.ask_file(std::move(asking));
}

bool can_export(const Editor& editor, const ExportEntry& entry) {
    if (editor.state<PictureWork>().busy()) return false;
    if (entry.view != View::automatic) return (entry.view == View::two_d) == editor.scene().flat.active();
    const bool of_steps =
        entry.content == ExportEntry::Content::strip || entry.content == ExportEntry::Content::steps;
    return !of_steps || editor.playback.step_count() > 0;
}

void add_snapshot_commands(CommandTable& commands) {
    commands.add({.id = "snapshots.show",
                  .menu = "Analyse",
                  .label = "Snapshots",
                  .run = [](Editor& editor) { editor.show_panel("snapshots"); },
                  .help = "The pictures that guard this scene against change",
                  .icon = icon::picture,
                  .separated = true});
    commands.add({.id = "snapshots.add",
                  .menu = "Analyse",
                  .label = "Add snapshot",
                  .run = add_snapshot,
                  .help = "Guard what is on screen: this frame, step, view and camera",
                  .icon = icon::camera});
    commands.add({.id = "snapshots.check",
                  .menu = "Analyse",
                  .label = "Check snapshots",
                  .run = start_snapshot_check,
                  .enabled = [](const Editor& editor) { return !editor.state<PictureWork>().busy(); },
                  .help = "Compare the run and its pictures with their baselines",
                  .icon = icon::check});
}

} // namespace

void add_export_commands(Features& features) {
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
        features.commands.add(
            {.id = entry.id,
             .menu = "File/Export",
             .label = entry.label,
             .run = [entry](Editor& editor) { ask_export(editor, entry); },
             .enabled = [entry](const Editor& editor) { return can_export(editor, entry); },
             .help = entry.help,
             .icon = std::string_view(entry.extension) == ".gif" ? icon::film : icon::picture});
    add_snapshot_commands(features.commands);
    features.updates.emplace_back(
        [](Editor& editor, double /*seconds*/) { editor.state<PictureWork>().update(editor); });
}

} // namespace pushback
