#include "app/features/snapshots/snapshot_review.hpp"

#include "app/editor/playback/shots.hpp"
#include "app/features/export/picture_work.hpp"
#include "app/text/language.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pushback {

bool SnapshotReview::current(const Editor& editor) const {
    const Document& document = editor.document;
    return revision == document.revision() && generation == document.generation() && file == document.path();
}

const SnapshotResult* SnapshotReview::find(const Editor& editor, const std::string& name) const {
    const auto found = std::ranges::find(results, name, &SnapshotResult::name);
    return current(editor) && found != results.end() ? &*found : nullptr;
}

void add_snapshot(Editor& editor) {
    Snapshot snapshot{.shot = current_shot(editor)};
    if (snapshot.shot.view == View::all) {
        snapshot.width = 960;
        snapshot.height = 600;
    }
    const std::string stem = snapshot.shot.step > 0
                                 ? fmt::format("frame-{}-step-{}", *snapshot.shot.frame, snapshot.shot.step)
                                 : fmt::format("frame-{}", *snapshot.shot.frame);
    const std::vector<Snapshot>& listed = editor.scene().presentation.snapshots;
    snapshot.name = stem;
    for (int copy = 2; std::ranges::count(listed, snapshot.name, &Snapshot::name) > 0; ++copy)
        snapshot.name = fmt::format("{}-{}", stem, copy);
    if (editor.edit("Add snapshot", [&](Scene& scene) { scene.presentation.snapshots.push_back(snapshot); }))
        editor.show_panel("snapshots");
}

void start_snapshot_check(Editor& editor, SnapshotReview& review, PictureWork& pictures) {
    const Document& document = editor.document;
    if (document.path().empty()) {
        editor.notify(tr("Save the scene first: its baselines are kept beside its file."),
                      Notice::Tone::warning);
        return;
    }
    const SnapshotReview asked{
        .revision = document.revision(), .generation = document.generation(), .file = document.path()};
    editor.show_panel("snapshots");
    pictures.start(editor, [&review, asked, scene = document.shared()](
                               OffscreenRenderer& renderer, const PictureWork::Report& /*report*/) {
        SnapshotReview found = asked;
        found.results = check_snapshots(renderer, found.file, *scene);
        return [&review, checked = std::move(found)](Editor&) { review = checked; };
    });
}

void open_snapshot_result(Editor& editor, SnapshotReview& review, const std::string& name) {
    const SnapshotResult* result = review.find(editor, name);
    if (result == nullptr) return;
    show_shot(editor, result->shot);
    review.opened = name;
    const auto decoded = [](const std::string& bytes) -> std::shared_ptr<const Image> {
        std::optional<Image> image = decode_png(bytes);
        return image ? std::make_shared<const Image>(std::move(*image)) : nullptr;
    };
    review.images = {decoded(result->expected), decoded(result->actual), decoded(result->difference)};
    if (review.images[1]) editor.show_panel("snapshot-failure");
}

void accept_snapshot_result(Editor& editor, SnapshotReview& review, const std::string& name) {
    const SnapshotResult* result = review.find(editor, name);
    if (result == nullptr || !result->needs_update() || !editor.attempt([&] { accept_snapshot(*result); }))
        return;
    SnapshotResult& accepted = *std::ranges::find(review.results, name, &SnapshotResult::name);
    accepted.status = SnapshotResult::Status::same;
    accepted.outdated = false;
    if (review.opened == name) editor.hide_panel("snapshot-failure");
    if (editor.document.dirty())
        editor.notify(tr("The baseline is of edits that are not saved yet. Save the scene too."),
                      Notice::Tone::warning);
}

} // namespace pushback
