#include "app/editor/commands/icons.hpp"
#include "app/features/2d/2d_editing.hpp"
#include "app/features/2d/2d_panels.hpp"
#include "app/features/2d/box_canvas.hpp"
#include "app/text/language.hpp"
#include "app/ui/widgets/widgets.hpp"
#include "core/2d/hit_tests.hpp"
#include "core/scene/keys/2d_records.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pushback {
namespace {

struct ActionBrowser {
    ActionPlace place;
    std::string search;
    BoxCanvas canvas;
    bool linked = false;
    std::optional<double> played; ///< ticks, while it plays
};

std::string action_title(const FighterAction& action) {
    const auto attacks = [](const ActionFrame& frame) { return !frame.attack.empty(); };
    const char* name = std::ranges::any_of(action.frames, attacks) ? tr("attack") : "";
    switch (action.number) {
    case action_number::stand:
        name = tr("stand");
        break;
    case action_number::stand_turn:
        name = tr("turn, standing");
        break;
    case action_number::crouch_turn:
        name = tr("turn, crouching");
        break;
    case action_number::crouch:
        name = tr("crouch");
        break;
    case action_number::walk_forward:
        name = tr("walk forward");
        break;
    case action_number::walk_back:
        name = tr("walk back");
        break;
    case action_number::jump_up:
        name = tr("jump up");
        break;
    case action_number::jump_forward:
        name = tr("jump forward");
        break;
    case action_number::jump_back:
        name = tr("jump back");
        break;
    case action_number::lie:
        name = tr("lie");
        break;
    default:
        break;
    }
    return fmt::format("{}  {}", action.number, name);
}

void draw_action_list(ActionBrowser& browser, const std::vector<FighterAction>& actions) {
    ImGui::SetNextItemWidth(-1);
    text_input("Find action", browser.search, "Find", true);
    if (ImGui::BeginChild("list")) {
        for (std::size_t i = 0; i < actions.size(); ++i) {
            const std::string title = action_title(actions[i]);
            if (!matches_search(title, browser.search)) continue;
            if (ImGui::Selectable(title.c_str(), i == browser.place.action)) {
                browser.place.action = i;
                browser.place.frame = 0;
                browser.canvas.selected.reset();
                if (browser.played) browser.played = 0;
            }
            name_widget(fmt::format("Action {}", actions[i].number));
        }
    }
    ImGui::EndChild();
}

void draw_frame_stepper(Editor& editor, ActionBrowser& browser, const FighterAction& action) {
    const std::size_t count = action.frames.size();
    std::size_t& frame = browser.place.frame;
    const auto step = [&](const char* glyph, const char* name, std::size_t by) {
        if (icon_button(glyph, name, false, count > 1)) {
            frame = (frame + by) % count;
            browser.played.reset();
        }
        ImGui::SameLine();
    };
    step(icon::previous, "Previous frame of the action", count - 1);
    if (icon_button(browser.played ? icon::pause : icon::play, "Play the action", browser.played.has_value(),
                    count > 1))
        browser.played = browser.played ? std::nullopt : std::optional(0.0);
    ImGui::SameLine();
    step(icon::next, "Next frame of the action", 1);
    if (browser.played) {
        *browser.played += std::min<double>(ImGui::GetIO().DeltaTime, 0.1) * editor.scene().settings.rate;
        frame = action_frame_at(action, static_cast<int>(*browser.played));
        if (action.frames[frame].ticks < 0) browser.played.reset();
        editor.redraw();
    }
    const ActionFrame& shown = action.frames[frame];
    const std::vector values{std::to_string(frame + 1), std::to_string(count), std::to_string(shown.ticks)};
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(tr(shown.ticks < 0 ? Phrase{"Frame {0} of {1}, for ever", values}
                                              : Phrase{"Frame {0} of {1}, {2} ticks", values})
                               .c_str());
    name_widget("Action frame", values[0]);
    ImGui::SameLine();
    ImGui::TextDisabled(
        "%s",
        tr(Phrase{"sprite {0}, {1}", {std::to_string(shown.group), std::to_string(shown.image)}}).c_str());
}

void commit_boxes(Editor& editor, const ActionBrowser& browser, BoxKind kind,
                  const std::vector<Rect2d>& boxes) {
    editor.edit(
        "Edit boxes",
        [&](Scene& scene) { set_action_boxes(scene, browser.place, kind, boxes, browser.linked); },
        widget_merge_key());
}

/// True if one of the four numbers changed.
bool draw_box_numbers(Rect2d& box) {
    const float width = (ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() - 4 * em(0.2F)) / 4;
    bool changed = false;
    for (const auto& [name, value] :
         {std::pair("Left", &box.left), {"Top", &box.top}, {"Right", &box.right}, {"Bottom", &box.bottom}}) {
        ImGui::SetNextItemWidth(width);
        changed |= number_input(
            name, *value, {.low = -farthest_pixel, .high = farthest_pixel, .whole = true, .step = 0.25});
        ImGui::SameLine(0, em(0.2F));
    }
    if (changed) box = rectangle_between({box.left, box.top}, {box.right, box.bottom});
    return changed;
}

void draw_box_rows(Editor& editor, ActionBrowser& browser, BoxKind kind, std::vector<Rect2d> boxes) {
    const bool hurt = kind == BoxKind::hurt;
    heading(hurt ? "Hurt (Clsn2)" : "Attack (Clsn1)");
    ImGui::PushID(static_cast<int>(kind));
    bool changed = false;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        const Palette& palette = editor.palette();
        ImGui::AlignTextToFramePadding();
        ImGui::TextColored(im_color(palette.ink(browser.canvas.selected == BoxRef{kind, i} ? palette.selection
                                                                                           : palette.muted)),
                           "%zu", i);
        ImGui::SameLine(em(1.3F));
        if (draw_box_numbers(boxes[i])) {
            changed = true;
            browser.canvas.selected = {kind, i};
        }
        if (icon_button(icon::trash, "Remove the box")) {
            boxes.erase(boxes.begin() + static_cast<std::ptrdiff_t>(i));
            browser.canvas.selected.reset();
            changed = true;
        }
        ImGui::PopID();
    }
    if (button(hurt ? "Add hurt box" : "Add attack box", nullptr, boxes.size() < most_action_boxes)) {
        browser.canvas.selected = {kind, boxes.size()};
        boxes.push_back(hurt ? Rect2d{-10, -40, 10, -20} : Rect2d{20, -60, 45, -45});
        changed = true;
    }
    if (changed) commit_boxes(editor, browser, kind, boxes);
    ImGui::PopID();
}

void draw_action_frame(Editor& editor, ActionBrowser& browser, const Fighter& fighter,
                       const FighterAction& action) {
    browser.place.frame = std::min(browser.place.frame, action.frames.size() - 1);
    if (ImGui::BeginChild("frame", {-em(18), 0})) {
        draw_frame_stepper(editor, browser, action);
        const std::optional<Rect2d> dragged = browser.canvas.draw(
            editor.palette(), fighter, action, browser.place.frame, ImGui::GetContentRegionAvail());
        if (const std::optional<BoxRef> box = dragged ? browser.canvas.selected : std::nullopt) {
            browser.played.reset();
            std::vector<Rect2d> boxes = boxes_of(action.frames[browser.place.frame], box->kind);
            if (box->index < boxes.size() && boxes[box->index] != *dragged) {
                boxes[box->index] = *dragged;
                commit_boxes(editor, browser, box->kind, boxes);
            }
        }
    }
    ImGui::EndChild();
    ImGui::SameLine();
    if (ImGui::BeginChild("numbers")) {
        muted_text(tr("Drag a box or its sides, or type its left, top, right and bottom."));
        const ActionFrame& frame = action.frames[browser.place.frame];
        draw_box_rows(editor, browser, BoxKind::hurt, frame.hurt);
        draw_box_rows(editor, browser, BoxKind::attack, frame.attack);
        ImGui::Separator();
        checkbox("Also edit matching frames", browser.linked,
                 "An edit also changes this action's other frames that have the same boxes");
    }
    ImGui::EndChild();
}

void draw_actions_panel(Editor& editor, ActionBrowser& browser) {
    browser.place.fighter = current_fighter(editor);
    // Edits below replace the scene, so this one is held until the panel is drawn.
    const std::shared_ptr<const Scene> scene = editor.document.shared();
    const Fighter& fighter = scene->flat.fighters[browser.place.fighter];
    const std::vector<FighterAction>& actions = actions_of(fighter);
    browser.place.action = std::min(browser.place.action, actions.size() - 1);

    command_button(editor, "2d.load_def", true);
    ImGui::SameLine();
    command_button(editor, "2d.export_air", true);
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    const std::string file = std::filesystem::path(fighter.air_file).filename().string();
    muted_text(file.empty() ? fighter.id : tr(Phrase{"{0}, from {1}", {fighter.id, file}}));
    ImGui::Separator();

    if (ImGui::BeginChild("actions", {em(9.5F), 0})) draw_action_list(browser, actions);
    ImGui::EndChild();
    ImGui::SameLine();
    const FighterAction& action = actions[browser.place.action];
    if (action.frames.empty())
        muted_text(tr("This action has no frames."));
    else
        draw_action_frame(editor, browser, fighter, action);
}

} // namespace

PanelDraw actions_panel() {
    return [browser = ActionBrowser()](Editor& editor) mutable { draw_actions_panel(editor, browser); };
}

} // namespace pushback
