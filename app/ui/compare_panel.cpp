#include "app/editor/comparison.hpp"
#include "app/editor/icons.hpp"
#include "app/editor/play_commands.hpp"
#include "app/text/language.hpp"
#include "app/ui/play_panels.hpp"
#include "app/ui/widgets.hpp"
#include "core/analysis/words/step_words.hpp"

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
    ImGui::SameLine();
    if (!ghost.parting) {
        muted_text(tr("The paths are the same."));
        name_widget("Parting", "none");
        return closed;
    }
    const std::string frame = std::to_string(ghost.parting->frame);
    if (ImGui::Button(tr(Phrase{"Paths part at frame {0}", {frame}}).c_str())) {
        editor.playback.set_mover(ghost.parting_mover);
        jump_to(editor, ghost.parting->frame);
    }
    name_widget("Parting", frame);
    ImGui::Indent(ImGui::GetFrameHeightWithSpacing());
    muted_text(tr(Phrase{"{0} m apart there, and {1} m at most",
                         {metres_text(ghost.parting->distance), metres_text(ghost.parting->widest)}}));
    ImGui::Unindent(ImGui::GetFrameHeightWithSpacing());
    return closed;
}

void pinned_section(Editor& editor, Comparison& comparison) {
    auto& kept = editor.state<KeptDifferences>();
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

} // namespace

void draw_compare_panel(Editor& editor) {
    auto& comparison = editor.state<Comparison>();
    command_button(editor, "analyse.pin", true);
    ImGui::SameLine();
    command_button(editor, "analyse.load_path", true);
    if (ImGui::BeginChild("ghosts")) {
        if (comparison.pinned()) pinned_section(editor, comparison);
        ImGui::PushID("logged");
        if (comparison.logged()) logged_section(editor, comparison);
        ImGui::PopID();
        if (!comparison.pinned() && !comparison.logged())
            muted_text(tr("Pin this run and change something, to see both paths and the first frame where "
                          "they part. Or load a path that your own game logged."));
    }
    ImGui::EndChild();
}

} // namespace pushback
