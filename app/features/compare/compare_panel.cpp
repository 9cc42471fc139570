#include "app/editor/commands/icons.hpp"
#include "app/editor/playback/shots.hpp"
#include "app/features/compare/comparison.hpp"
#include "app/text/language.hpp"
#include "app/ui/widgets/play_widgets.hpp"
#include "app/ui/widgets/widgets.hpp"
#include "core/scene/character/scripts.hpp"
#include "core/text/strings.hpp"

#include <algorithm>

namespace pushback {
namespace {

struct KeptDifferences {
    std::shared_ptr<const Scene> before;
    std::shared_ptr<const Scene> after;
    std::vector<Phrase> lines;
};

/// True if the user closed it.
bool ghost_heading(Editor& editor, const GhostRun& ghost, const std::string& name, const Color& color,
                   const char* close_name) {
    const bool closed = icon_button(icon::close, close_name);
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    ImGui::TextColored(im_color(editor.palette().ink(color)), "%s", name.c_str());
    if (!ghost) return closed;
    ImGui::SameLine();
    if (!ghost.parting) {
        muted_text(tr("The paths are the same."));
        name_widget("Parting", "none");
        return closed;
    }
    const std::string frame = std::to_string(ghost.parting->frame);
    const Phrase label = ghost.parting_collider.empty()
                             ? Phrase{"Paths part at frame {0}", {frame}}
                             : Phrase{"Paths part at frame {0}, at {1}", {frame, ghost.parting_collider}};
    if (ImGui::Button(tr(label).c_str())) {
        editor.playback.set_actor(ghost.parting_actor);
        jump_to(editor, ghost.parting->frame);
    }
    name_widget("Parting", frame);
    ImGui::Indent(ImGui::GetFrameHeightWithSpacing());
    muted_text(tr(Phrase{"{0} apart there, and {1} at most",
                         {editor.space().length_text(ghost.parting->distance),
                          editor.space().length_text(ghost.parting->widest)}}));
    ImGui::Unindent(ImGui::GetFrameHeightWithSpacing());
    return closed;
}

void pinned_section(Editor& editor, Comparison& comparison, KeptDifferences& kept) {
    const std::shared_ptr<const Scene>& now = editor.document.shared();
    if (kept.before != comparison.pinned().scene || kept.after != now)
        kept = {comparison.pinned().scene, now, scene_differences(*comparison.pinned().scene, *now)};
    if (ghost_heading(editor, comparison.pinned(), tr("Pinned run"), editor.palette().purple, "Unpin"))
        comparison.unpin();
    constexpr std::size_t most_lines = 20;
    ImGui::Indent(ImGui::GetFrameHeightWithSpacing());
    for (std::size_t i = 0; i < std::min(kept.lines.size(), most_lines); ++i)
        colored_text(editor.palette().text, tr(kept.lines[i]));
    if (kept.lines.size() > most_lines)
        muted_text(tr(Phrase{"and {0} more", {std::to_string(kept.lines.size() - most_lines)}}));
    if (kept.lines.empty()) muted_text(tr("Now change a setting, the method or the level."));
    ImGui::Unindent(ImGui::GetFrameHeightWithSpacing());
}

void logged_section(Editor& editor, Comparison& comparison) {
    const Palette& palette = editor.palette();
    if (ghost_heading(editor, comparison.logged(), comparison.logged().file, palette.blue,
                      "Remove the logged path"))
        comparison.drop_log();
    const std::vector<Verdict>* verdicts = comparison.logged_verdicts();
    if (!verdicts || verdicts->empty()) return;
    const auto failed = std::ranges::count(*verdicts, Outcome::failed, &Verdict::outcome);
    const auto passed = std::ranges::count(*verdicts, Outcome::passed, &Verdict::outcome);
    ImGui::Indent(ImGui::GetFrameHeightWithSpacing());
    colored_text(palette.ink(failed > 0 ? palette.fault : palette.result),
                 tr(Phrase{"Expectations on this path: {0} passing, {1} failing",
                           {std::to_string(passed), std::to_string(failed)}}));
    ImGui::Unindent(ImGui::GetFrameHeightWithSpacing());
}

void rival_sections(Editor& editor, Comparison& comparison) {
    const Palette& palette = editor.palette();
    std::optional<Rival> closed;
    std::size_t index = 0;
    for (const RivalRun& shown : comparison.rivals()) {
        const GhostRun& ghost = shown.ghost;
        ImGui::PushID(shown.rival.name.c_str());
        if (ghost_heading(editor, ghost, shown.rival.name, Comparison::rival_color(palette, index++),
                          "Stop comparing"))
            closed = shown.rival;
        const std::string outcome = !ghost.failure.empty() ? ghost.failure
                                    : ghost.parting
                                        ? std::to_string(ghost.parting->frame) + " " + ghost.parting_collider
                                        : "same";
        name_widget("rival:" + shown.rival.name, shown.current ? outcome : "");
        ImGui::Indent(ImGui::GetFrameHeightWithSpacing());
        if (!ghost.scene) muted_text(tr("Running..."));
        if (!ghost.failure.empty()) colored_text(palette.ink(palette.fault), ghost.failure);
        ImGui::Unindent(ImGui::GetFrameHeightWithSpacing());
        ImGui::PopID();
    }
    if (closed) comparison.toggle_rival(*closed);
}

void choose_rivals(Editor& editor, Comparison& comparison) {
    if (button("Controllers...", "Runs the same input under other controllers, and shows all the paths."))
        ImGui::OpenPopup("rivals");
    if (!ImGui::BeginPopup("rivals")) return;
    const Mover& mover = editor.playback.scene().movers[editor.playback.actor()];
    for (const Rival& rival : rivals_for(mover)) {
        bool shown = std::ranges::any_of(comparison.rivals(),
                                         [&](const RivalRun& run) { return run.rival.name == rival.name; });
        if (rival.moves(mover) && !shown) continue;
        if (ImGui::Checkbox(rival.name.c_str(), &shown)) comparison.toggle_rival(rival);
        name_widget("choose:" + rival.name);
    }
    if (button("A script...")) {
        ImGui::CloseCurrentPopup();
        editor.ask_file({.title = tr("Compare with a script"),
                         .extensions = {".lua"},
                         .chosen = [&comparison](Editor&, const std::filesystem::path& file) {
                             const std::string name = file.filename().string();
                             comparison.toggle_rival(
                                 {name, Method::script, {}, {LastingText(name), load_script(file)}});
                         }});
    }
    ImGui::EndPopup();
}

void draw_compare_panel(Editor& editor, Comparison& comparison, KeptDifferences& kept) {
    command_button(editor, "analyse.pin", true);
    ImGui::SameLine();
    command_button(editor, "analyse.load_path", true);
    if (editor.playback.actor() < editor.playback.scene().movers.size()) {
        ImGui::SameLine();
        choose_rivals(editor, comparison);
    }
    if (ImGui::BeginChild("ghosts")) {
        rival_sections(editor, comparison);
        if (comparison.pinned()) pinned_section(editor, comparison, kept);
        ImGui::PushID("logged");
        if (comparison.logged()) logged_section(editor, comparison);
        ImGui::PopID();
        if (!comparison.pinned() && !comparison.logged() && comparison.rivals().empty())
            muted_text(
                tr("Pin this run and change something, to see both paths and the first frame where they "
                   "part. Or load a path that your own game logged, or choose other controllers."));
    }
    ImGui::EndChild();
}

void add_compare_commands(Registry& registry, Comparison& comparison) {
    const auto pin = [&comparison](Editor& editor) {
        comparison.pin(editor);
        editor.show_panel("compare");
    };
    const auto load = [&comparison](Editor& editor, const std::filesystem::path& file) {
        comparison.load_log(editor, file);
        editor.show_panel("compare");
    };
    const auto ask_for_log = [load](Editor& editor) {
        editor.ask_file({.title = tr("Load a logged path"),
                         .extensions = {".csv", ".tsv", ".jsonl", ".ndjson", ".json", ".txt", ".log"},
                         .chosen = load});
    };
    registry.commands.add(
        {.id = "analyse.pin",
         .menu = "Analyse",
         .label = "Pin this run",
         .shortcut = "Ctrl+K",
         .run = pin,
         .enabled = [](const Editor& e) { return has_actors(e) && !e.playback.busy(); },
         .help = "Keeps this path on screen, to compare with what follows your next changes.",
         .icon = icon::pin,
         .separated = true});
    registry.commands.add(
        {.id = "analyse.unpin",
         .menu = "Analyse",
         .label = "Unpin",
         .run = [&comparison](Editor&) { comparison.unpin(); },
         .enabled = [&comparison](const Editor&) { return static_cast<bool>(comparison.pinned()); },
         .icon = icon::close});
    registry.commands.add(
        {.id = "analyse.load_path",
         .menu = "Analyse",
         .label = "Load a logged path...",
         .run = ask_for_log,
         .enabled = has_movers,
         .help = "Shows a path from your own game as a ghost: CSV or JSON Lines of frame, x, y and z.",
         .icon = icon::upload});
    registry.drops.emplace_back([load](Editor& e, const std::filesystem::path& file) {
        const std::string suffix = lower_case(file.extension().string());
        if (suffix != ".csv" && suffix != ".tsv" && suffix != ".jsonl" && suffix != ".ndjson") return false;
        load(e, file);
        return true;
    });
}

} // namespace

void add_compare(Registry& registry, Comparison& comparison) {
    add_compare_commands(registry, comparison);
    registry.updates.emplace_back([&comparison](Editor& e, double) { comparison.update(e); });
    registry.drawings.emplace_back(
        [&comparison](const Editor& e, Diagram& diagram) { comparison.draw(e, diagram); });
    registry.panels.add({.id = "compare",
                         .title = "Compare",
                         .place = PanelPlace::steps,
                         .draw = [&comparison, kept = KeptDifferences()](
                                     Editor& e) mutable { draw_compare_panel(e, comparison, kept); },
                         .permanent = true,
                         .available = has_actors});
}

} // namespace pushback
