#include "app/editor/commands/icons.hpp"
#include "app/features/compare/comparison.hpp"
#include "app/features/drive/follow_camera.hpp"
#include "app/features/drive/live_play.hpp"
#include "app/features/steps/frame_story.hpp"
#include "app/text/language.hpp"
#include "app/ui/widgets/play_widgets.hpp"
#include "app/ui/widgets/widgets.hpp"
#include "core/analysis/words/note_words.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace pushback {
namespace {

struct StepsView {
    bool arithmetic = false;
    std::pair<int, int> scrolled_to{-1, -1}; ///< frame and step
};

void why_line(Editor& editor, const FrameStory& story) {
    if (!story.why) return;
    const Palette& palette = editor.palette();
    if (button("Why?", "Shows the step that decided this frame (Y).")) editor.run("analyse.why");
    ImGui::SameLine();
    const std::string sentence = tr(story.why->sentence);
    // A sentence of one line sits level with the button; a longer one starts at its top.
    if (ImGui::CalcTextSize(sentence.c_str()).x < ImGui::GetContentRegionAvail().x)
        ImGui::AlignTextToFramePadding();
    else
        ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().FramePadding.y);
    colored_text(palette.text, sentence);
    name_widget("Why", sentence);
}

std::string no_remedy_text(const FrameStory& story) {
    if (story.replaying) return tr("Replaying with other settings...");
    if (story.too_far_to_replay) return tr("Nothing is tried: this engine would have to replay too much.");
    if (story.why && story.why->decider == Decider::any) return tr("No one setting frees it.");
    return tr("No value of that setting helps here.");
}

void step_controls(Editor& editor, const FrameStory& story, StepsView& view) {
    const Playback& playback = editor.playback;
    const float right_edge = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    actor_choice(editor);
    command_button(editor, "play.previous_step");
    ImGui::SameLine(0, 0);
    command_button(editor, "play.next_step");
    ImGui::SameLine();
    const std::string count = std::to_string(playback.step_count());
    const std::string place =
        playback.step() < 0 ? tr("Whole frame")
                            : tr(Phrase{"Step {0} of {1}", {std::to_string(playback.step() + 1), count}});
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("%s", place.c_str());
    name_widget("Step", std::to_string(playback.step() + 1));
    ImGui::SameLine();
    if (icon_button(icon::calculator, "Show the arithmetic", view.arithmetic))
        view.arithmetic = !view.arithmetic;
    if (story.why && story.why->hindered && story.why->decider != Decider::none && !story.remedy &&
        !playback.active()) {
        ImGui::SameLine();
        muted_text(offers_remedies(playback.scene()) ? no_remedy_text(story)
                                                     : tr("In homework, the cure is yours to find."));
    }
    if (!story.remedy) return;
    const std::string label = tr(Phrase{"Try {0}", {tr(story.remedy->change)}});
    const float width = ImGui::CalcTextSize(label.c_str()).x + em(1.5F);
    ImGui::SameLine();
    if (ImGui::GetCursorPosX() + width > right_edge) ImGui::NewLine();
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), right_edge - width));
    const char* help = "Makes the smallest change that alters this result, and pins the old path to compare.";
    if (story.why->hindered ? primary_button(label.c_str(), help) : button(label.c_str(), help))
        editor.run("analyse.try");
    name_widget("Try", label);
}

void heading_chip(const Palette& palette, const StepRow& row, ImVec2 at, float width) {
    const std::string text = tr(row.heading);
    const Color color = tone_color(palette, row.tone);
    ImDrawList* draw = ImGui::GetWindowDrawList();
    draw->AddRectFilled({at.x, at.y - 1}, {at.x + width, at.y + em() + 1}, packed(color.faded(0.2F)),
                        em(0.2F));
    draw->AddText({at.x + std::floor(em(0.35F)), at.y}, packed(palette.ink(color)), text.c_str());
}

/// Null in a 2D scene.
const Trace* listed_trace(const Playback& playback) {
    const std::vector<Trace>& traces = playback.trace().movers;
    return playback.actor() < traces.size() ? &traces[playback.actor()] : nullptr;
}

void note_rows(const Editor& editor, std::size_t steps, float indent) {
    const Trace* trace = listed_trace(editor.playback);
    if (trace == nullptr) return;
    for (const ScriptNote& note : notes_after(*trace, steps)) {
        const std::string text = printable(tr(note_sentence(note)));
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + indent);
        colored_text(editor.palette().ink(editor.palette().purple), text);
        name_widget(fmt::format("Note {}", &note - trace->notes.data() + 1), text);
    }
}

/// True if it was clicked.
bool step_row(const Editor& editor, const StepRow& row, int index, float chip_width, bool arithmetic) {
    const Palette& palette = editor.palette();
    const int current = editor.playback.step();
    std::string sentence = tr(row.sentence);
    if (const Trace* trace = listed_trace(editor.playback);
        trace != nullptr && std::cmp_less(index, trace->steps.size()))
        if (const int line = trace->steps[index].line; line > 0)
            sentence = tr(Phrase{"{0} (line {1})", {sentence, std::to_string(line)}});
    std::string sums;
    for (const Phrase& line : row.arithmetic)
        if (arithmetic && (current < 0 || current == index)) sums += (sums.empty() ? "" : "\n") + tr(line);
    const float indent = chip_width + em(0.6F);
    const float wrap = std::max(em(4), ImGui::GetContentRegionAvail().x - indent);
    const std::string lines = wrapped(sentence, wrap);
    sums = wrapped(sums, wrap);
    const float height = ImGui::CalcTextSize(lines.c_str()).y;
    const float sums_height = sums.empty() ? 0 : ImGui::CalcTextSize(sums.c_str()).y + em(0.2F);
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const std::string name = fmt::format("Step {}", index + 1);
    const bool clicked =
        ImGui::Selectable(("##" + name).c_str(), index == current, 0, {0, height + sums_height});
    name_widget(name, tr(row.heading) + " " + sentence);
    heading_chip(palette, row, at, chip_width);
    // Steps that are still to come are faded, as they are absent from the picture.
    const Color ink = (row.refusal && index != current ? palette.ink(palette.fault) : palette.text)
                          .faded(current >= 0 && index > current ? 0.55F : 1);
    ImDrawList* draw = ImGui::GetWindowDrawList();
    draw->AddText(nullptr, 0, {at.x + indent, at.y}, packed(ink), lines.c_str());
    draw->AddText(nullptr, 0, {at.x + indent, at.y + height + std::floor(em(0.2F))},
                  packed(mix(palette.muted, palette.text, 0.4F)), sums.c_str());
    return clicked;
}

void frame_outcome(const Editor& editor) {
    const Playback& playback = editor.playback;
    const Frame& frame = playback.simulation().frame();
    for (const Event& event : frame.events)
        colored_text(editor.palette().ink(editor.palette().yellow),
                     fmt::format("{}  {}", icon::bolt, tr(event_sentence(event))));
    const Space& space = space_of(playback.scene());
    if (space.actors(playback.scene()).empty()) return;
    const auto [place, footing] = space.whereabouts(playback.scene(), frame, playback.actor());
    const std::string words = footing ? tr(Phrase{"{0}, {1}", {place, tr(*footing)}}) : place;
    muted_text(tr(frame.number == 0 ? Phrase{"Starts at {0}", {words}} : Phrase{"Ends at {0}", {words}}));
    name_widget("Position", place);
}

void step_rows(Editor& editor, const FrameStory& story, StepsView& view) {
    Playback& playback = editor.playback;
    float chip_width = em(2.2F);
    for (const StepRow& row : story.rows)
        chip_width = std::max(chip_width, ImGui::CalcTextSize(tr(row.heading).c_str()).x);
    const std::pair place(playback.frame(), playback.step());
    const bool moved = std::exchange(view.scrolled_to, place) != place;
    if (!story.rows.empty()) ImGui::SetCursorPosY(ImGui::GetCursorPosY() + 2);
    const float note_indent = chip_width + em(1.3F);
    note_rows(editor, 0, note_indent);
    for (int i = 0; i < static_cast<int>(story.rows.size()); ++i) {
        if (step_row(editor, story.rows[i], i, chip_width + em(0.7F), view.arithmetic)) {
            playback.pause();
            playback.seek(playback.frame(), i == playback.step() ? -1 : i);
        }
        const bool hidden = ImGui::GetItemRectMin().y < ImGui::GetWindowPos().y ||
                            ImGui::GetItemRectMax().y > ImGui::GetWindowPos().y + ImGui::GetWindowHeight();
        if (moved && i == place.second && hidden) ImGui::SetScrollHereY();
        note_rows(editor, i + 1, note_indent);
    }
    frame_outcome(editor);
}

void draw_steps_panel(Editor& editor, FrameStories& stories, StepsView& view) {
    if (!has_actors(editor))
        return muted_text(tr("Add a mover, and each push-back of each of its frames is listed here."));
    if (editor.playback.simulation().frame().number != editor.playback.frame())
        return muted_text(tr("The run has not reached this frame yet."));
    // A copy, because a click below may change the playback.
    const FrameStory story = stories.of(editor.playback);
    why_line(editor, story);
    step_controls(editor, story, view);
    if (ImGui::BeginChild("step-rows")) step_rows(editor, story, view);
    ImGui::EndChild();
}

void show_why(Editor& editor, FrameStories& stories, LivePlay& live) {
    editor.playback.pause();
    editor.show_panel("steps");
    if (has_movers(editor) &&
        FollowCamera::far_from(editor.cameras.perspective, editor.scene().movers[editor.playback.actor()]))
        live.set_following(editor, true);
    const std::optional<Explanation> why = stories.of(editor.playback).why;
    if (why) editor.playback.seek(editor.playback.frame(), why->step);
}

/// The run is pinned first, unless one is, so that both paths show.
void try_remedy(Editor& editor, const Remedy& remedy, Comparison& comparison) {
    if (!comparison.pinned()) comparison.pin(editor);
    const std::size_t mover = editor.playback.actor();
    editor.edit("Try a setting", [&](Scene& scene) { remedy.apply(scene.movers[mover]); });
    editor.playback.seek(editor.playback.frame());
}

} // namespace

void add_steps(Registry& registry, FrameStories& stories, LivePlay& live, Comparison& comparison) {
    registry.updates.emplace_back([&stories](Editor& e, double) { stories.update(e); });
    registry.commands.add({.id = "analyse.why",
                           .menu = "Analyse",
                           .label = "Why?",
                           .shortcut = "Y",
                           .run = [&](Editor& e) { show_why(e, stories, live); },
                           .enabled = has_actors,
                           .help = "Shows the step that decided this frame.",
                           .icon = icon::question});
    registry.commands.add(
        {.id = "analyse.try",
         .menu = "Analyse",
         .label = "Try the smallest change",
         .shortcut = "Shift+Y",
         .run = [&](Editor& e) { try_remedy(e, *stories.of(e.playback).remedy, comparison); },
         .enabled = [&](const Editor& e) { return stories.of(e.playback).remedy.has_value(); },
         .help = "Changes the deciding setting just enough to alter the result, and keeps the old path to "
                 "compare.",
         .icon = icon::bolt});
    registry.panels.add(
        {.id = "steps",
         .title = "Steps",
         .place = PanelPlace::steps,
         .draw = [&stories, view = StepsView()](Editor& e) mutable { draw_steps_panel(e, stories, view); },
         .permanent = true});
}

} // namespace pushback
