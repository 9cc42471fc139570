// The code of the mover's script, with the line of the step shown.
#include "app/editor/commands/icons.hpp"
#include "app/editor/document/relinking.hpp"
#include "app/editor/document/script_files.hpp"
#include "app/features/features.hpp"
#include "app/features/script/script_drafts.hpp"
#include "app/platform/embedded.hpp"
#include "app/text/language.hpp"
#include "app/ui/widgets/code_box.hpp"
#include "app/ui/widgets/ui_context.hpp"
#include "core/controllers/script/script_controller.hpp"
#include "core/text/files.hpp"

#include <algorithm>

namespace pushback {
namespace {

constexpr const char* code_icon = "\uf121";

struct ShippedScript {
    const char* file;
    const char* label;
    const char* help;
};

constexpr std::array shipped_scripts{
    ShippedScript{"one-pass.lua", "One pass", "Moves, and lets each collider push back once."},
    ShippedScript{"repeated.lua", "Repeated push-back", "Moves, and pushes until it is clear."},
    ShippedScript{"split.lua", "XZ/Y split", "Settles the level move, and then the fall."},
    ShippedScript{"collide-and-slide.lua", "Collide and slide",
                  "Casts ahead, and slides along what it meets."}};

bool lacks_script(const Mover& mover) {
    return mover.solver.method == Method::script && mover.solver.script.file.empty();
}

void offer_scripts(Editor& editor, std::size_t mover) {
    muted_text(
        tr("A script is a Lua file that moves the mover in place of a built-in method. Start from a copy "
           "of one of these:"));
    for (const ShippedScript& shipped : shipped_scripts) {
        const auto copy = [mover, &shipped](Editor& asked, const std::filesystem::path& file) {
            if (stored_text(file)) keep_backup(file);
            write_file(file, embedded_file(std::string("scenes/scripts/") + shipped.file));
            use_script(asked, mover, file);
        };
        if (button(shipped.label))
            editor.ask_file({tr("Save the script"), FileRequest::Mode::save, {".lua"}, shipped.file, copy});
        ImGui::SameLine(em(10.5F));
        ImGui::AlignTextToFramePadding();
        muted_text(tr(shipped.help));
    }
    ImGui::Separator();
    if (button("Open...", "Uses a script that you have."))
        editor.ask_file({.title = tr("Use a script"),
                         .extensions = {".lua"},
                         .chosen = [mover](Editor& asked, const std::filesystem::path& file) {
                             use_script(asked, mover, file);
                         }});
}

int line_of_shown_step(const Playback& playback) {
    const std::vector<Trace>& traces = playback.trace().movers;
    if (playback.actor() >= traces.size() || playback.step() < 0) return 0;
    const std::vector<Step>& steps = traces[playback.actor()].steps;
    return std::cmp_less(playback.step(), steps.size()) ? steps[playback.step()].line : 0;
}

void script_buttons(Editor& editor, ScriptDrafts& drafts, const ScriptFile& script) {
    const bool unsaved = drafts.unsaved(editor, script);
    // No shortcut runs while text is typed.
    if (primary_button("Save", "Writes the file, and runs the scene again (Ctrl+S).", unsaved) ||
        (ImGui::GetIO().WantTextInput && chord_pressed("Ctrl+S")))
        editor.run("file.save_script");
    ImGui::SameLine();
    if (button("Revert", "Takes the file's text again.", unsaved))
        editor.ask({tr("Unsaved changes"),
                    tr(Phrase{"Give up your changes to {0}?", {script.file.str()}}),
                    {{"Don't save", [&drafts, script](Editor& asked) { drafts.revert(asked, script); }},
                     {"Cancel", {}}}});
    ImGui::SameLine();
    command_button(editor, "play.previous_step");
    ImGui::SameLine(0, 0);
    command_button(editor, "play.next_step");
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    const std::string title =
        (unsaved ? "* " : "") + std::filesystem::path(script.file.str()).filename().string();
    muted_text(title);
    name_widget("Script file", title);
    tooltip(script.file.str());
}

void draw_script_panel(Editor& editor, ScriptDrafts& drafts, CodeBoxState& box) {
    const std::size_t index = editor.playback.actor();
    const SolverSettings solver = editor.scene().movers.at(index).solver;
    if (solver.method != Method::script || solver.script.file.empty()) return offer_scripts(editor, index);
    if (!solver.script.text) {
        colored_text(theme().error, tr(Phrase{"{0} could not be read.", {solver.script.file.str()}}));
        if (button("Relink...")) browse_for_missing_file(editor);
        return;
    }
    editor.attempt([&] { drafts.recover(editor, solver.script); });
    script_buttons(editor, drafts, solver.script);
    // A save has just replaced it.
    const ScriptFile script = editor.scene().movers[index].solver.script;

    const std::optional<ControllerFailure> failure = editor.playback.record().failure;
    const int failed = failure ? failed_line(script, failure->message) : 0;
    const int stepped = line_of_shown_step(editor.playback);
    LitLine lit = stepped > 0 ? LitLine{stepped, theme().accent} : LitLine{failed, theme().error};
    std::string text = drafts.text(editor, script);
    // The run is of the saved text, whose lines may since have moved.
    if (std::ranges::count(text, '\n') != std::ranges::count(script.text->str(), '\n')) lit = {};

    const bool outdated = drafts.outdated(editor, script);
    const std::string trouble =
        outdated     ? tr("Another program has changed this file. Your text is kept here.")
        : failed > 0 ? tr(Phrase{"Frame {0}: {1}", {std::to_string(failure->frame), failure->message}})
                     : "";
    const float foot =
        ImGui::CalcTextSize(wrapped(trouble, ImGui::GetContentRegionAvail().x).c_str()).y + em(0.5F);
    if (code_box("Code", text, box, lit, trouble.empty() ? 0 : -foot))
        drafts.edit(editor, script, std::move(text));
    name_widget("Lit line", std::to_string(lit.line));
    if (trouble.empty()) return;
    colored_text(outdated ? theme().warning : theme().error, trouble);
    name_widget("Script error", trouble);
}

void draw_script_line(Editor& editor, const ItemRef& item) {
    if (item.list == "movers" && editor.scene().movers[item.index].solver.method == Method::script &&
        button("Script...", "Shows the mover's Lua code, and follows it step by step."))
        editor.show_panel("script");
}

void save_edited_scene(Editor& editor) {
    if (editor.document.dirty() && !editor.document.path().empty()) editor.run("file.save");
}

/// Looks at the scene after each change.
struct ScriptWatch {
    std::uint64_t revision = 0;
    bool lacking = false;

    void operator()(Editor& editor, double /*seconds*/) {
        if (revision == editor.document.revision()) return;
        // A profile names a script, but does not hold its text.
        const auto unread = [](const Mover& it) {
            return !it.solver.script.file.empty() && !it.solver.script.text;
        };
        if (std::ranges::any_of(editor.scene().movers, unread)) reload_scripts(editor);
        revision = editor.document.revision();
        const bool now = has_movers(editor) && lacks_script(editor.scene().movers[editor.playback.actor()]);
        if (!std::exchange(lacking, now) && now) editor.show_panel("script");
    }
};

} // namespace

void add_scripts(Registry& registry, ScriptDrafts& drafts) {
    registry.commands.add({.id = "analyse.script",
                           .menu = "Analyse",
                           .label = "Script...",
                           .run = [](Editor& e) { e.show_panel("script"); },
                           .enabled = has_movers,
                           .help = "Shows the mover's Lua code, and follows it step by step.",
                           .icon = code_icon});
    // It takes Ctrl+S from the scene only while there is a script to save.
    registry.commands.add({.id = "file.save_script",
                           .label = "Save the script",
                           .shortcut = "Ctrl+S",
                           .run = [&drafts](Editor& e) { drafts.save(e, save_edited_scene); },
                           .enabled = [&drafts](const Editor&) { return drafts.any(); }});
    registry.updates.emplace_back(ScriptWatch());
    registry.panels.inspector_sections.emplace_back(draw_script_line);
    registry.panels.add(
        {.id = "script",
         .title = "Script",
         .place = PanelPlace::side,
         .draw = [&drafts, box = CodeBoxState()](Editor& e) mutable { draw_script_panel(e, drafts, box); },
         .available = has_movers,
         .width = 32});
}

} // namespace pushback
