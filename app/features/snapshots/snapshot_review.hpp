// The open scene's snapshots: adding them, checking them, and accepting what changed.
#pragma once

#include "app/editor/editor.hpp"
#include "app/features/export/picture_work.hpp"
#include "app/snapshot/snapshot_check.hpp"

namespace pushback {

struct SnapshotReview {
    std::vector<SnapshotResult> results;
    std::uint64_t revision = 0; ///< of the document that was checked
    std::uint64_t generation = 0;
    std::filesystem::path file;

    /// The failure that is open: expected, actual and difference. Any may be null.
    std::optional<std::string> opened;
    std::array<std::shared_ptr<const Image>, 3> images;

    /// The results are those of the scene as it is now.
    bool current(const Editor& editor) const;
    /// Null if it has not been checked. The record's name is empty.
    const SnapshotResult* find(const Editor& editor, const std::string& name) const;
};

/// Of what the editor shows now.
void add_snapshot(Editor& editor);
/// Starts the comparison. The scene needs a file, since its baselines are beside that.
void start_snapshot_check(Editor& editor, SnapshotReview& review, PictureWork& pictures);
/// Goes to the step that a result is about, and loads its pictures.
void open_snapshot_result(Editor& editor, SnapshotReview& review, const std::string& name);
/// Makes a failure's result its baseline.
void accept_snapshot_result(Editor& editor, SnapshotReview& review, const std::string& name);

} // namespace pushback
