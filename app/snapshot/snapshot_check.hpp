// Compares a scene's run and pictures with its baselines.
#pragma once

#include "app/render/offscreen_renderer.hpp"
#include "app/snapshot/scene_notes.hpp"
#include "pushback/phrase.hpp"

namespace pushback {

/// The most that a failure has changed.
enum class Effect : std::uint8_t { none, path, outcome, steps, pictures };

/// What is known of why a scene fails.
struct Diagnosis {
    std::vector<SceneChange> changes;
    std::string cause; ///< in English, if there are no changes to blame
    Effect effect = Effect::none;
    std::optional<int> frame; ///< at which the effect begins
    std::string mover;
    double distance = 0; ///< the most that a path has moved
    std::string unit;    ///< "m" or "px"
};

struct SnapshotResult {
    enum class Status : std::uint8_t { same, differs, missing };

    std::string name; ///< the snapshot's; empty for the record of the run
    std::filesystem::path baseline;
    Status status = Status::same;
    /// The baseline is from another version of the solver or the drawing, so only the run's outcome was
    /// judged.
    bool outdated = false;
    /// The picture differs, but the run is the same and another renderer drew the baseline, so it passes.
    bool other_renderer = false;
    bool foreign = false; ///< the file in the baseline's place may be the user's own
    Phrase reason;
    Shot shot; ///< where to look: the snapshot's own, or the first step that differs
    double seconds = 0;

    // Unless it is the same, and neither outdated nor from another renderer:
    std::string expected; ///< the files' bytes
    std::string actual;
    std::string difference;    ///< a PNG: the pixels that differ, or for a record both paths
    std::string expected_line; ///< of a record
    std::string actual_line;
    Phrase remark;       ///< how far a run has changed, or a likely cause
    Diagnosis diagnosis; ///< of the whole scene, in the first result that differs and the first missing

    bool is_record() const { return name.empty(); }
    bool passed() const { return status == Status::same; }
    bool needs_update() const { return !passed() || outdated; }
    /// In English, on several lines; empty if it passed.
    std::string message() const;
};

/// The record comes first, and then each picture. It writes nothing. `limits` serve where the scene has none
/// of its own. `heartbeat` is called often, and may throw to stop the work. Throws InputError and
/// GraphicsError.
std::vector<SnapshotResult> check_snapshots(OffscreenRenderer& renderer,
                                            const std::filesystem::path& scene_file, const Scene& named,
                                            const SnapshotLimits& limits = {},
                                            const std::function<void()>& heartbeat = {});

/// Makes what was found the baseline. A foreign file is first copied, and the name of the copy returned.
/// Throws InputError.
std::filesystem::path accept_snapshot(const SnapshotResult& result);

} // namespace pushback
