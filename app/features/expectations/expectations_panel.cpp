#include "app/editor/commands/icons.hpp"
#include "app/editor/playback/shots.hpp"
#include "app/features/compare/comparison.hpp"
#include "app/features/expectations/offered_expectations.hpp"
#include "app/text/language.hpp"
#include "app/ui/widgets/play_widgets.hpp"
#include "app/ui/widgets/widgets.hpp"

#include <algorithm>

namespace pushback {
namespace {

std::vector<OfferedExpectation> offered_expectations(const Editor& editor) {
    std::vector<std::string> ids;
    for (const ItemRef& item : editor.selection())
        if (item.list != "objects" && item.list != "movers") ids.push_back(item_id(editor.scene(), item));
    return offered_expectations(editor.playback, ids);
}

void add_expectation(Editor& editor, const Expectation& expectation) {
    editor.edit("Add expectation", [&](Scene& scene) {
        if (std::ranges::find(scene.expect, expectation) == scene.expect.end())
            scene.expect.push_back(expectation);
    });
    editor.show_panel("expectations");
}

void expect_what_is_shown(Editor& editor) {
    const auto offers = offered_expectations(editor);
    if (offers.empty()) return editor.notify(tr("Select a mover, a probe or a 2D item first."));
    add_expectation(editor, offers.front().expectation);
}

void offer_menu(Editor& editor) {
    command_button(editor, "analyse.expect", true);
    ImGui::SameLine(0, 0);
    if (icon_button(icon::caret_down, "Other things to expect")) ImGui::OpenPopup("offers");
    if (!ImGui::BeginPopup("offers")) return;
    const std::vector<OfferedExpectation> offers = offered_expectations(editor);
    if (offers.empty()) ImGui::TextDisabled("%s", tr("Select a mover, a probe or a 2D item first."));
    for (const OfferedExpectation& offer : offers) {
        if (ImGui::Selectable(tr(offer.claim).c_str())) add_expectation(editor, offer.expectation);
        name_widget(offer.name);
    }
    ImGui::EndPopup();
}

void expectation_tally(const Editor& editor) {
    const std::vector<Verdict>& verdicts = editor.playback.record().expectations;
    if (verdicts.empty()) return;
    const auto failed = std::ranges::count(verdicts, Outcome::failed, &Verdict::outcome);
    const auto passed = std::ranges::count(verdicts, Outcome::passed, &Verdict::outcome);
    const std::string all = std::to_string(verdicts.size());
    const std::string text = tr(failed > 0 ? Phrase{"{0} of {1} failing", {std::to_string(failed), all}}
                                           : Phrase{"{0} of {1} passing", {std::to_string(passed), all}});
    const Palette& palette = editor.palette();
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    colored_text(palette.ink(failed > 0 ? palette.fault : palette.result), text);
    name_widget("Expectation tally", text);
}

void expectation_line(Editor& editor, std::size_t index, const Expectation& expectation,
                      const Verdict& verdict, const Verdict* on_log) {
    const Palette& palette = editor.palette();
    const bool failed = verdict.outcome == Outcome::failed;
    const bool passed = verdict.outcome == Outcome::passed;
    const std::string summary =
        expectation.note.empty() ? expectation_summary(expectation, tr) : tr(expectation.note.c_str());
    std::string detail = failed ? tr(verdict.failure) : "";
    if (on_log && on_log->outcome == Outcome::failed)
        detail += (failed ? "\n" : "") + tr(Phrase{"On the logged path: {0}", {tr(on_log->failure)}});
    const float indent = em(1.5F);
    const float width = ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight();
    const float wrap = std::max(em(4), width - indent - em(0.4F));
    const std::string summary_lines = wrapped(summary, wrap);
    const std::string detail_lines = wrapped(detail, wrap);
    const float height = ImGui::CalcTextSize(summary_lines.c_str()).y;
    const float more = detail.empty() ? 0 : ImGui::CalcTextSize(detail_lines.c_str()).y;
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const ItemRef item{"expect", index};
    if (ImGui::Selectable("##expectation", editor.selected(item), 0,
                          {width - em(0.4F), std::max(height + more, ImGui::GetFrameHeight())})) {
        editor.select({item});
        jump_to(editor, failed ? verdict.frame : expectation.first);
    }
    name_widget("Expectation " + std::to_string(index + 1), failed   ? "failed"
                                                            : passed ? "passed"
                                                                     : "pending");
    const float top = at.y + (height + more < ImGui::GetFrameHeight() ? ImGui::GetStyle().FramePadding.y : 0);
    ImDrawList* draw = ImGui::GetWindowDrawList();
    draw->AddText({at.x, top},
                  packed(palette.ink(failed   ? palette.fault
                                     : passed ? palette.result
                                              : palette.muted)),
                  failed   ? icon::error
                  : passed ? icon::check
                           : icon::dot);
    draw->AddText(nullptr, 0, {at.x + indent, top}, packed(palette.text), summary_lines.c_str(), nullptr,
                  wrap);
    draw->AddText(nullptr, 0, {at.x + indent, top + height}, packed(palette.ink(palette.fault)),
                  detail_lines.c_str());
    ImGui::SameLine(width);
    if (icon_button(icon::trash, "Remove this expectation"))
        editor.edit("Remove expectation", [&](Scene& scene) {
            scene.expect.erase(scene.expect.begin() + static_cast<std::ptrdiff_t>(index));
        });
}

void expectation_lines(Editor& editor, const std::vector<Verdict>* on_log) {
    // Copies, because a click may run the scene again. Failures come first, as the list may be long.
    const std::shared_ptr<const Scene> scene = editor.playback.shared_scene();
    const std::vector<Verdict> verdicts = editor.playback.record().expectations;

    constexpr std::size_t most_lines = 200;
    std::size_t lines = 0;
    for (const bool failures : {true, false}) {
        for (std::size_t i = 0; i < verdicts.size() && lines < most_lines; ++i) {
            if ((verdicts[i].outcome == Outcome::failed) != failures) continue;
            ImGui::PushID(static_cast<int>(i));
            expectation_line(editor, i, scene->expect[i], verdicts[i],
                             on_log && i < on_log->size() ? &(*on_log)[i] : nullptr);
            ImGui::PopID();
            ++lines;
        }
    }
    if (lines < verdicts.size())
        muted_text(tr(Phrase{"and {0} more", {std::to_string(verdicts.size() - lines)}}));
    if (verdicts.empty())
        muted_text(tr("An expectation keeps a fix fixed. It is judged here after every edit, and by "
                      "\"pushback check\"."));
}

} // namespace

void add_expectations(Registry& registry, const Comparison& comparison) {
    registry.commands.add({.id = "analyse.expect",
                           .menu = "Analyse",
                           .label = "Expect what is shown",
                           .shortcut = "K",
                           .run = expect_what_is_shown,
                           .help = "Adds an expectation that the mover is here at this frame, or that the "
                                   "selected probe answers as now.",
                           .icon = icon::flag});
    const auto draw = [&comparison](Editor& editor) {
        offer_menu(editor);
        expectation_tally(editor);
        if (ImGui::BeginChild("expectation-lines")) expectation_lines(editor, comparison.logged_verdicts());
        ImGui::EndChild();
    };
    registry.panels.add({.id = "expectations",
                         .title = "Expectations",
                         .place = PanelPlace::steps,
                         .draw = draw,
                         .permanent = true});
}

} // namespace pushback
