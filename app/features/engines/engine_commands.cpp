// Where the user names the engines' programs, and when one that has failed is tried again.
#include "app/editor/engine_settings.hpp"
#include "app/features/features.hpp"
#include "app/text/language.hpp"
#include "app/ui/widgets/widgets.hpp"
#include "core/controllers/link/engine_pool.hpp"
#include "core/system/browser.hpp"

namespace pushback {
namespace {

/// A try may stall the window, so it waits until the edits have paused for this long.
constexpr double engine_retry_seconds = 0.5;

/// Comparisons and the jump's arc go by the scene's pointer, so a copy makes them run again too.
void run_all_again(Editor& editor) {
    editor.playback.set_scene(std::make_shared<const Scene>(editor.scene()));
}

/// Tries a failed engine once more after each edit, but not in the middle of a drag or a drive.
class EngineRetry {
public:
    void operator()(Editor& editor, double seconds) {
        if (std::exchange(revision_, editor.document.revision()) != editor.document.revision() && had_failed_)
            due_in_ = engine_retry_seconds;
        had_failed_ = engine_failure_held();
        if (!due_in_ || editor.tools.drag || editor.playback.live()) return;
        editor.redraw();
        *due_in_ -= seconds;
        if (*due_in_ > 0) return;
        due_in_.reset();
        forget_engine_failures();
        run_all_again(editor);
    }

private:
    std::uint64_t revision_ = 0;
    bool had_failed_ = false; ///< before the edit, which has therefore not tried it
    std::optional<double> due_in_;
};

void restart_engines(Editor& editor) {
    stop_engines();
    run_all_again(editor);
}

void draw_engine_settings(Editor& editor) {
    if (in_browser)
        return muted_text(tr("A browser cannot start Godot or any other program. For the methods godot, link "
                             "and jolt, use Pushback on a desktop."));
    EnginePrograms programs = engine_programs();
    heading("Method link");
    muted_text(tr("The command that starts your engine's adapter. Give full paths."));
    ImGui::SetNextItemWidth(-1);
    text_input("Link command", programs.link, "node /path/to/adapter.js");
    if (const std::string given = link_override(); !given.empty())
        muted_text(tr(Phrase{"For now, --link or PUSHBACK_LINK comes first: {0}", {given}}));
    if (const std::string name = linked_engine_name(); !name.empty())
        muted_text(tr(Phrase{"{0} has answered.", {name}}));
    ImGui::Spacing();
    heading("Method godot");
    muted_text(tr("The path of Godot 4, unless the variable GODOT gives one."));
    ImGui::SetNextItemWidth(-1);
    text_input("Godot's path", programs.godot, "godot");
    ImGui::Spacing();
    if (button("Restart engines")) editor.run("play.restart_engines");
    if (programs == engine_programs()) return;
    set_engine_programs(programs);
    editor.attempt([&] { save_engine_settings(programs, engine_settings_file()); });
    editor.attempt([&] { restart_engines(editor); });
}

} // namespace

void add_engines(Registry& registry) {
    hold_engine_failures(true);
    registry.updates.emplace_back(EngineRetry());
    registry.panels.add({.id = "engines",
                         .title = "Engines",
                         .place = PanelPlace::floating,
                         .draw = draw_engine_settings,
                         .width = 32});
    registry.commands.add({.id = "edit.engines",
                           .menu = "Edit",
                           .label = "Engines...",
                           .run = [](Editor& editor) { editor.show_panel("engines"); },
                           .help = "Name the programs that the methods link and godot start.",
                           .separated = true});
    registry.commands.add({.id = "play.restart_engines",
                           .menu = "Play",
                           .label = "Restart engines",
                           .run = restart_engines,
                           .help = "Start the engines' programs afresh, and run the scene again.",
                           .separated = true});
}

} // namespace pushback
