// Compares a scene's run and pictures with its baselines.
#pragma once

#include "app/render/offscreen_renderer.hpp"
#include "pushback/phrase.hpp"
#include "pushback/scene.hpp"

namespace pushback {

struct SnapshotResult {
    enum class Status : std::uint8_t { same, differs, missing };

    std::string name; ///< the snapshot's; empty for the record of the run
    std::filesystem::path baseline;
    Status status = Status::same;
    /// The baseline is from another version of the solver or the drawing, so only the run's outcome was
    /// judged.
    bool outdated = false;
    Phrase reason;
    Shot shot; ///< where to look: the snapshot's own, or the first step that differs

    // Unless it is the same, and not outdated:
    std::string expected; ///< the files' bytes
    std::string actual;
    std::string difference;    ///< a PNG
    std::string expected_line; ///< of a record
    std::string actual_line;
    Phrase remark; ///< a likely cause

    bool is_record() const { return name.empty(); }
    bool passed() const { return status == Status::same; }
    bool needs_update() const { return !passed() || outdated; }
    /// In English, on several lines; empty if it passed.
    std::string message() const;
};

/// The record comes first, and then each picture. It writes nothing. Throws InputError and GraphicsError.
std::vector<SnapshotResult> check_snapshots(OffscreenRenderer& renderer,
                                            const std::filesystem::path& scene_file, const Scene& scene);

/// Makes what was found the baseline. Throws InputError.
void accept_snapshot(const SnapshotResult& result);

} // namespace pushback
