#include "app/editor/commands/icons.hpp"
#include "app/editor/commands/panels.hpp"
#include "app/editor/playback/shots.hpp"
#include "app/features/export/picture_work.hpp"
#include "app/features/snapshots/snapshot_review.hpp"
#include "app/snapshot/baselines.hpp"
#include "app/text/language.hpp"
#include "app/ui/widgets/widgets.hpp"

#include <algorithm>
#include <ranges>

namespace pushback {
namespace {

void draw_snapshot_status(const Editor& editor, const SnapshotResult* result) {
    const Palette& palette = editor.palette();
    const bool missing = result != nullptr && result->status == SnapshotResult::Status::missing;
    const char* glyph = result == nullptr  ? icon::dot
                        : result->passed() ? icon::check
                        : missing          ? icon::warning
                                           : icon::error;
    const Color color = result == nullptr  ? palette.muted
                        : result->passed() ? palette.result
                        : missing          ? palette.xz
                                           : palette.fault;
    ImGui::AlignTextToFramePadding();
    ImGui::TextColored(im_color(palette.ink(color)), "%s", glyph);
    ImGui::SameLine(em(2.2F));
}

void draw_snapshot_failure(Editor& editor, SnapshotReview& review, const SnapshotResult& result) {
    if (result.status == SnapshotResult::Status::missing)
        muted_text(tr("No baseline yet."));
    else
        colored_text(editor.palette().ink(editor.palette().fault), tr(result.reason));
    if (!result.remark.pattern.empty()) muted_text(tr(result.remark));
    for (const SceneChange& change : result.diagnosis.changes | std::views::take(5))
        muted_text(tr(Phrase{"Changed: {0}", {change.text()}}));
    if (!result.expected_line.empty()) muted_text(tr(Phrase{"Expected: {0}", {result.expected_line}}));
    if (!result.actual_line.empty()) muted_text(tr(Phrase{"Actual: {0}", {result.actual_line}}));
    if (button("Open failure", "Go to the step, and show what differs"))
        open_snapshot_result(editor, review, result.name);
    ImGui::SameLine();
    if (button("Accept", "Make this the baseline")) accept_snapshot_result(editor, review, result.name);
}

/// The name can be edited, if the scene lists the snapshot.
void draw_snapshot_row(Editor& editor, const Snapshot& snapshot, std::size_t index) {
    const auto change = [&](const char* label, const std::function<void(std::vector<Snapshot>&)>& edit) {
        editor.edit(label, [&](Scene& scene) { edit(scene.presentation.snapshots); });
    };
    if (editor.scene().presentation.snapshots.empty()) {
        ImGui::TextUnformatted(tr("Picture of the whole run"));
        return;
    }
    std::string name = snapshot.name;
    ImGui::SetNextItemWidth(-2 * (ImGui::GetFrameHeight() + ImGui::GetStyle().ItemSpacing.x));
    if (text_input("Snapshot name", name))
        change("Rename snapshot", [&](auto& all) { all[index].name = name; });
    ImGui::SameLine();
    if (icon_button(icon::eye, "Go to snapshot")) show_shot(editor, snapshot.shot);
    ImGui::SameLine();
    if (icon_button(icon::trash, "Remove snapshot"))
        change("Remove snapshot",
               [&](auto& all) { all.erase(all.begin() + static_cast<std::ptrdiff_t>(index)); });
}

void draw_snapshot_summary(Editor& editor, SnapshotReview& review, bool busy) {
    const auto failed = std::ranges::count(review.results, false, &SnapshotResult::passed);
    const std::string total = std::to_string(review.results.size());
    if (busy)
        muted_text(tr("Drawing..."));
    else if (!review.current(editor))
        muted_text(tr("Check compares the run and its pictures with the baselines beside the scene's file."));
    else if (failed == 0)
        muted_text(tr(Phrase{"All {0} match their baselines.", {total}}));
    else
        muted_text(tr(Phrase{"{0} of {1} fail.", {std::to_string(failed), total}}));
    name_widget("Snapshot summary", review.current(editor) ? std::to_string(failed) : "");
    const auto stale = std::ranges::count_if(review.results, &SnapshotResult::needs_update);
    if (review.current(editor) && stale > 1 && button("Accept all", "Make every result the baseline"))
        for (const SnapshotResult& result : review.results)
            accept_snapshot_result(editor, review, result.name);
}

void draw_snapshots_panel(Editor& editor, SnapshotReview& review, bool busy) {
    if (primary_button("Add snapshot", "Guard what is on screen: this frame, step, view and camera"))
        editor.run("snapshots.add");
    ImGui::SameLine();
    if (button("Check", "Compare the run and its pictures with their baselines", !busy))
        editor.run("snapshots.check");
    draw_snapshot_summary(editor, review, busy);
    std::vector<Snapshot> rows = snapshots_of(editor.scene());
    rows.insert(rows.begin(), Snapshot{});
    for (std::size_t i = 0; i < rows.size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        ImGui::Separator();
        const SnapshotResult* result = review.find(editor, rows[i].name);
        draw_snapshot_status(editor, result);
        if (i == 0)
            ImGui::TextUnformatted(tr("Record of the run"));
        else
            draw_snapshot_row(editor, rows[i], i - 1);
        if (result != nullptr && !result->passed()) {
            draw_snapshot_failure(editor, review, *result);
        } else if (result != nullptr && result->other_renderer) {
            muted_text(tr("Another renderer drew the baseline, so only the run was compared."));
        } else if (result != nullptr && result->outdated) {
            muted_text(tr("From another version, so only the outcome of the run was compared."));
            if (button("Accept", "Make this the baseline"))
                accept_snapshot_result(editor, review, result->name);
        }
        ImGui::PopID();
    }
}

/// `shown` is which of the review's images.
void draw_snapshot_pictures(Editor& editor, SnapshotReview& review, int& shown) {
    const SnapshotResult* result = review.opened ? review.find(editor, *review.opened) : nullptr;
    if (result == nullptr || !review.images[1]) {
        editor.hide_panel("snapshot-failure");
        return;
    }

    const int chosen = review.images.at(shown) ? shown : 1;
    const std::array labels{"Expected", "Actual", "Difference"};
    for (int i = 0; i < 3; ++i) {
        if ((i == chosen ? primary_button : button)(labels.at(i), nullptr, review.images.at(i) != nullptr))
            shown = i;
        ImGui::SameLine();
    }
    ImGui::SameLine(0, em(2));
    if (button("Accept this picture", "Make this the baseline"))
        accept_snapshot_result(editor, review, result->name);
    const std::shared_ptr<const Image>& image = review.images.at(chosen);
    const Vec2 size(image->width, image->height);
    const ImVec2 room = ImGui::GetContentRegionAvail();
    image_view(image, im_point(size * std::clamp<double>(std::min(room.x / size.x, room.y / size.y), 0.05,
                                                         ui_scale())));
}

void add_snapshot_commands(CommandTable& commands, SnapshotReview& review, PictureWork& pictures) {
    commands.add({.id = "snapshots.show",
                  .menu = "Analyse",
                  .label = "Snapshots",
                  .run = [](Editor& editor) { editor.show_panel("snapshots"); },
                  .help = "The pictures that guard this scene against change",
                  .icon = icon::picture,
                  .separated = true});
    commands.add({.id = "snapshots.add",
                  .menu = "Analyse",
                  .label = "Add snapshot",
                  .run = add_snapshot,
                  .help = "Guard what is on screen: this frame, step, view and camera",
                  .icon = icon::camera});
    commands.add({.id = "snapshots.check",
                  .menu = "Analyse",
                  .label = "Check snapshots",
                  .run = [&](Editor& editor) { start_snapshot_check(editor, review, pictures); },
                  .enabled = [&](const Editor&) { return !pictures.busy(); },
                  .help = "Compare the run and its pictures with their baselines",
                  .icon = icon::check});
}

} // namespace

void add_snapshots(Registry& registry, SnapshotReview& review, PictureWork& pictures) {
    add_snapshot_commands(registry.commands, review, pictures);
    registry.panels.add({.id = "snapshots", .title = "Snapshots", .draw = [&](Editor& e) {
                             draw_snapshots_panel(e, review, pictures.busy());
                         }});
    registry.panels.add(
        {.id = "snapshot-failure",
         .title = "Snapshot",
         .place = PanelPlace::floating,
         .draw = [&review, shown = 2](Editor& e) mutable { draw_snapshot_pictures(e, review, shown); },
         .width = 44,
         .height = 31});
}

} // namespace pushback
