#include "app/editor/picture_work.hpp"
#include "app/editor/snapshot_review.hpp"
#include "app/snapshot/baselines.hpp"
#include "app/ui/panels.hpp"
#include "app/ui/widgets.hpp"

#include <algorithm>

namespace pushback {
namespace {

void draw_export_progress(Editor& editor) {
    auto& work = editor.state<PictureWork>();
    if (!work.busy()) editor.hide_panel("export");
    ImGui::ProgressBar(static_cast<float>(work.progress()));
    if (button("Cancel")) work.cancel();
}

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

void draw_snapshot_failure(Editor& editor, const SnapshotResult& result) {
    if (result.status == SnapshotResult::Status::missing)
        muted_text(tr("No baseline yet."));
    else
        colored_text(editor.palette().ink(editor.palette().fault), tr(result.reason));
    if (!result.remark.pattern.empty()) muted_text(tr(result.remark));
    if (!result.expected_line.empty()) muted_text(tr(Phrase{"Expected: {0}", {result.expected_line}}));
    if (!result.actual_line.empty()) muted_text(tr(Phrase{"Actual: {0}", {result.actual_line}}));
    if (button("Open failure", "Go to the step, and show what differs"))
        open_snapshot_result(editor, result.name);
    ImGui::SameLine();
    if (button("Accept", "Make this the baseline")) accept_snapshot_result(editor, result.name);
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

void draw_snapshot_summary(Editor& editor) {
    const auto& review = editor.state<SnapshotReview>();
    const auto failed = std::ranges::count(review.results, false, &SnapshotResult::passed);
    const std::string total = std::to_string(review.results.size());
    if (editor.state<PictureWork>().busy())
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
            accept_snapshot_result(editor, result.name);
}

void draw_snapshots_panel(Editor& editor) {
    if (primary_button("Add snapshot", "Guard what is on screen: this frame, step, view and camera"))
        editor.run("snapshots.add");
    ImGui::SameLine();
    if (button("Check", "Compare the run and its pictures with their baselines",
               !editor.state<PictureWork>().busy()))
        editor.run("snapshots.check");
    draw_snapshot_summary(editor);
    std::vector<Snapshot> rows = snapshots_of(editor.scene());
    rows.insert(rows.begin(), Snapshot{});
    for (std::size_t i = 0; i < rows.size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        ImGui::Separator();
        const SnapshotResult* result = editor.state<SnapshotReview>().find(editor, rows[i].name);
        draw_snapshot_status(editor, result);
        if (i == 0)
            ImGui::TextUnformatted(tr("Record of the run"));
        else
            draw_snapshot_row(editor, rows[i], i - 1);
        if (result != nullptr && !result->passed()) {
            draw_snapshot_failure(editor, *result);
        } else if (result != nullptr && result->outdated) {
            muted_text(tr("From another version, so only the outcome of the run was compared."));
            if (button("Accept", "Make this the baseline")) accept_snapshot_result(editor, result->name);
        }
        ImGui::PopID();
    }
}

struct SnapshotViewing {
    int image = 2;
};

void draw_snapshot_pictures(Editor& editor) {
    const auto& review = editor.state<SnapshotReview>();
    const SnapshotResult* result = review.opened ? review.find(editor, *review.opened) : nullptr;
    if (result == nullptr || !review.images[1]) {
        editor.hide_panel("snapshot-failure");
        return;
    }
    int& shown = editor.state<SnapshotViewing>().image;
    const int chosen = review.images.at(shown) ? shown : 1;
    const std::array labels{"Expected", "Actual", "Difference"};
    for (int i = 0; i < 3; ++i) {
        if ((i == chosen ? primary_button : button)(labels.at(i), nullptr, review.images.at(i) != nullptr))
            shown = i;
        ImGui::SameLine();
    }
    ImGui::SameLine(0, em(2));
    if (button("Accept this picture", "Make this the baseline")) accept_snapshot_result(editor, result->name);
    const std::shared_ptr<const Image>& image = review.images.at(chosen);
    const Vec2 size(image->width, image->height);
    const ImVec2 room = ImGui::GetContentRegionAvail();
    image_view(image, im_point(size * std::clamp<double>(std::min(room.x / size.x, room.y / size.y), 0.05,
                                                         ui_scale())));
}

} // namespace

void add_export_panels(Panels& panels) {
    panels.add({.id = "export",
                .title = "Exporting",
                .place = PanelPlace::floating,
                .draw = draw_export_progress,
                .width = 18});
    panels.add({.id = "snapshots", .title = "Snapshots", .draw = draw_snapshots_panel});
    panels.add({.id = "snapshot-failure",
                .title = "Snapshot",
                .place = PanelPlace::floating,
                .draw = draw_snapshot_pictures,
                .width = 44,
                .height = 31});
}

} // namespace pushback
