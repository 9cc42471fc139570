#include "app/editor/commands/icons.hpp"
#include "app/text/language.hpp"
#include "app/ui/widgets/play_widgets.hpp"
#include "app/ui/widgets/widgets.hpp"
#include "core/scene/export/engine_export.hpp"
#include "core/text/files.hpp"

namespace pushback {
namespace {

void draw_engine_panel(Editor& editor, Engine& engine) {
    const Scene& scene = editor.playback.scene();
    if (scene.movers.empty()) return;

    actor_choice(editor);
    for (const Engine choice : {Engine::jolt, Engine::unity}) {
        if (ImGui::RadioButton(engine_name(choice), engine == choice)) engine = choice;
        name_widget(engine_name(choice));
        ImGui::SameLine(0, em(1));
    }
    std::string code = engine_source(scene, editor.playback.actor(), engine);
    if (primary_button("Copy")) {
        editor.set_clipboard(code);
        editor.notify(tr("Copied."));
    }
    ImGui::SameLine();
    if (button("Save...")) {
        const std::filesystem::path name = engine_file_name(engine);
        editor.ask_file({tr("Save the settings"),
                         FileRequest::Mode::save,
                         {name.extension().string()},
                         name.string(),
                         [code](Editor&, const std::filesystem::path& file) { write_file(file, code); }});
    }
    if (engine == Engine::unity)
        muted_text(tr("Not run: this file has never been tried in Unity. Check it with a logged path."));
    else
        muted_text(tr("This file moves a character as method jolt does."));
    muted_text(tr("For Godot, File > Export for Godot writes a whole project."));
    ImGui::InputTextMultiline("##code", code.data(), code.size() + 1, {-1, em(22)},
                              ImGuiInputTextFlags_ReadOnly);
    name_widget("Engine code", code);
}

} // namespace

void add_engine_export(Registry& registry) {
    registry.commands.add({.id = "analyse.engine",
                           .menu = "Analyse",
                           .label = "Settings for an engine...",
                           .run = [](Editor& e) { e.show_panel("engine"); },
                           .enabled = has_movers,
                           .help = "The mover as a source file for Jolt or Unity.",
                           .icon = icon::download});
    registry.panels.add({.id = "engine",
                         .title = "Settings for an engine",
                         .place = PanelPlace::floating,
                         .draw = [engine = Engine::jolt](Editor& e) mutable { draw_engine_panel(e, engine); },
                         .available = has_movers,
                         .width = 42});
}

} // namespace pushback
