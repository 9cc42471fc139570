// File > Export > Godot project.
#include "app/features/export/project_command.hpp"
#include "app/editor/commands/icons.hpp"
#include "app/text/language.hpp"
#include "core/analysis/export/godot_export.hpp"
#include "core/analysis/export/project_folder.hpp"

namespace pushback {
namespace {

void export_godot_project(Editor& editor, const std::filesystem::path& folder) {
    const std::vector<Phrase> kept = write_project(folder, godot_export(editor.scene()));
    const std::string done = tr(Phrase{"Wrote a Godot 4 project in {0}", {folder.string()}});
    std::string remarks;
    for (const std::vector<Phrase>& notes : {godot_export_gaps(editor.scene()), kept})
        for (const Phrase& note : notes)
            remarks += "\n\n" + tr(note);
    if (remarks.empty())
        editor.notify(done);
    else
        editor.ask({tr("Exported"), done + remarks, {{"Close", [](Editor&) {}}}});
}

} // namespace

void add_project_export(Registry& registry) {
    registry.commands.add({.id = "export.godot",
                           .menu = "File/Export",
                           .label = "Godot project...",
                           .run =
                               [](Editor& editor) {
                                   editor.ask_file({.title = tr("Choose a folder for the Godot project"),
                                                    .mode = FileRequest::Mode::folder,
                                                    .name = (editor.document.path().empty()
                                                                 ? "scene"
                                                                 : editor.document.path().stem().string()) +
                                                            "-godot",
                                                    .chosen = export_godot_project});
                               },
                           .enabled = is_3d,
                           .help = "The level and its characters, as a project that plays in Godot 4",
                           .icon = icon::download});
}

} // namespace pushback
