// File > Export, for the level: a Godot project, glTF and OBJ.
#include "app/features/export/project_command.hpp"
#include "app/editor/commands/icons.hpp"
#include "app/text/language.hpp"
#include "core/analysis/export/godot_export.hpp"
#include "core/analysis/export/project_folder.hpp"
#include "core/scene/export/level_export.hpp"
#include "core/scene/export/output_guard.hpp"

namespace pushback {
namespace {

void report_export(Editor& editor, const Phrase& done, const std::vector<Phrase>& notes) {
    std::string remarks;
    for (const Phrase& note : notes)
        remarks += "\n\n" + tr(note);
    if (remarks.empty())
        editor.notify(tr(done));
    else
        editor.ask({tr("Exported"), tr(done) + remarks, {{"Close", [](Editor&) {}}}});
}

void export_godot_project(Editor& editor, const std::filesystem::path& folder) {
    std::vector<Phrase> notes = godot_export_gaps(editor.scene());
    for (Phrase& kept : write_project(folder, godot_export(editor.scene())))
        notes.push_back(std::move(kept));
    report_export(editor, {"Wrote a Godot 4 project in {0}", {folder.string()}}, notes);
}

void export_level_model(Editor& editor, const std::filesystem::path& file) {
    const auto inputs =
        scene_inputs(editor.document.folder() / editor.document.path().filename(), editor.scene());
    report_export(editor, {"Exported {0}", {file.string()}}, export_level(editor.scene(), file, inputs, ""));
}

void add_model_export(Registry& registry, const char* id, const char* label,
                      const std::vector<std::string>& extensions) {
    registry.commands.add({.id = id,
                           .menu = "File/Export",
                           .label = label,
                           .run =
                               [extensions](Editor& editor) {
                                   editor.ask_file({tr("Export"), FileRequest::Mode::save, extensions,
                                                    export_stem(editor) + "-level" + extensions[0],
                                                    export_level_model});
                               },
                           .enabled = [](const Editor& editor) { return !editor.scene().objects.empty(); },
                           .help = "The objects, with their names, as a model for other programs",
                           .icon = icon::download});
}

} // namespace

std::string export_stem(const Editor& editor) {
    return editor.document.path().empty() ? "scene" : editor.document.path().stem().string();
}

void add_project_export(Registry& registry) {
    registry.commands.add({.id = "export.godot",
                           .menu = "File/Export",
                           .label = "Godot project...",
                           .run =
                               [](Editor& editor) {
                                   editor.ask_file({.title = tr("Choose a folder for the Godot project"),
                                                    .mode = FileRequest::Mode::folder,
                                                    .name = export_stem(editor) + "-godot",
                                                    .chosen = export_godot_project});
                               },
                           .enabled = is_3d,
                           .help = "The level and its characters, as a project that plays in Godot 4",
                           .icon = icon::download});
    add_model_export(registry, "export.gltf", "Level (glTF)...", {".glb", ".gltf"});
    add_model_export(registry, "export.obj", "Level (OBJ)...", {".obj"});
}

} // namespace pushback
