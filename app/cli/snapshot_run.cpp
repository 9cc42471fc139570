#include "app/cli/snapshot_run.hpp"

#include "app/snapshot/baselines.hpp"
#include "app/snapshot/recorded_run.hpp"
#include "core/scene/format/scene_search.hpp"
#include "core/system/child_process.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <set>

namespace pushback {
namespace {

struct OutOfTime {};

/// Opens the editor where the paths part, or else at the first difference.
std::string editor_command(const std::filesystem::path& file, const Scene& scene,
                           const SnapshotResult& failure) {
    Shot shot = failure.shot;
    const Diagnosis& diagnosis = failure.diagnosis;
    if (diagnosis.effect == Effect::path && !scene.movers.empty() && shot.mover != diagnosis.mover)
        shot = {.mover = diagnosis.mover};
    if (diagnosis.effect == Effect::path && shot.frame != diagnosis.frame)
        shot = {.frame = diagnosis.frame, .mover = shot.mover};
    std::string command = "pushback " + shell_word(file.generic_string());
    if (shot.frame) command += fmt::format(" --frame {}", std::min(*shot.frame, scene.settings.frames));
    if (shot.step > 0) command += fmt::format(" --step {}", shot.step);
    if (!shot.mover.empty() && scene.movers.size() > 1) command += " --mover " + shell_word(shot.mover);
    return command;
}

/// What one scene gave. Each thread writes only its own scene's.
struct SceneRun {
    SceneOutcome outcome;
    std::vector<std::string> notes;
    std::vector<std::filesystem::path> unused;
    int outdated = 0;
    int other_renderer = 0;
};

class SnapshotRunner {
public:
    SnapshotRunner(const SnapshotOptions& options, const FailureFolder& folder)
        : options_(&options), folder_(&folder), renderer_(!options.gpu) {
        // Without OpenGL this says so once, and not for every scene.
        renderer_.driver();
    }

    void check(const std::filesystem::path& file, const Scene& scene, SceneRun& run) {
        run.unused = unused_pictures(file, scene);
        const double limit =
            scene.presentation.snapshot_limits.timeout.value_or(options_->limits.timeout.value_or(0));
        const auto start = std::chrono::steady_clock::now();
        double seconds = 0;
        const auto heartbeat = [&] {
            seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
            if (limit > 0 && seconds > limit) throw OutOfTime();
        };
        try {
            settle(check_snapshots(renderer_, file, scene, options_->limits, heartbeat), file, scene, run);
        } catch (const OutOfTime&) {
            const std::string reason =
                fmt::format("the scene took longer than its limit of {} s", number_text(limit));
            run.outcome.diagnosis.cause = "time ran out";
            run.outcome.cases = {{"record", CaseOutcome::Status::timed_out, seconds, "", reason, reason}};
        }
    }

private:
    bool should_write(const SnapshotResult& result, bool any_failed) const {
        if (!options_->update)
            return options_->update_missing && result.status == SnapshotResult::Status::missing;
        if (result.needs_update() || !result.is_record()) return result.needs_update();
        // What a record notes is kept in step, or a later failure would be blamed on an earlier edit.
        const RecordHeader was = record_header(result.expected);
        const RecordHeader now = record_header(result.actual);
        return was.scene != now.scene || was.notes != now.notes || (any_failed && was.driver != now.driver);
    }

    void settle(const std::vector<SnapshotResult>& results, const std::filesystem::path& file,
                const Scene& scene, SceneRun& run) const {
        const auto first_failure = std::ranges::find(results, false, &SnapshotResult::passed);
        const bool any_failed = first_failure != results.end();
        // A new record names this renderer as that of all its pictures.
        const bool new_record = options_->update && should_write(results[0], any_failed);
        for (const SnapshotResult& result : results) {
            CaseOutcome item{.name = result.is_record() ? "record" : "picture " + result.name,
                             .seconds = result.seconds,
                             .baseline = result.baseline.generic_string()};
            if (should_write(result, any_failed) || (new_record && result.other_renderer)) {
                if (const std::filesystem::path backup = accept_snapshot(result); !backup.empty())
                    run.notes.push_back(
                        fmt::format("kept {}: it was in the baseline's place", backup.string()));
                run.notes.push_back("wrote " + result.baseline.string());
                item.status = CaseOutcome::Status::written;
            } else if (result.passed()) {
                run.outdated += result.outdated ? 1 : 0;
                run.other_renderer += result.other_renderer ? 1 : 0;
            } else {
                describe_failure(result, item);
                if (!run.outcome.failed()) {
                    run.outcome.diagnosis = result.diagnosis;
                    run.outcome.open = editor_command(file, scene, result);
                    if (result.diagnosis.effect != Effect::none)
                        item.message += "\n     open      " + printable(run.outcome.open);
                }
            }
            folder_->keep(result, item);
            run.outcome.cases.push_back(std::move(item));
        }
    }

    static void describe_failure(const SnapshotResult& result, CaseOutcome& item) {
        const bool missing = result.status == SnapshotResult::Status::missing;
        item.status = missing ? CaseOutcome::Status::missing : CaseOutcome::Status::differs;
        item.message = result.message();
        item.reason = result.reason.text();
        item.remark = result.remark.text();
        item.expected_line = result.expected_line;
        item.actual_line = result.actual_line;
    }

    const SnapshotOptions* options_;
    const FailureFolder* folder_;
    OffscreenRenderer renderer_;
};

void settle_unused(const std::set<std::filesystem::path>& files, bool update, SnapshotRun& run) {
    for (const std::filesystem::path& file : files) {
        std::error_code error;
        if (!is_own_baseline(file)) {
            if (update && file.extension() == ".png")
                run.notes.push_back(
                    fmt::format("kept {}: no snapshot uses it, but it may be your own", file.string()));
        } else if (update && std::filesystem::remove(file, error)) {
            run.notes.push_back("removed obsolete " + file.string());
        } else {
            run.outcomes.obsolete.push_back(file.generic_string());
        }
    }
}

} // namespace

SnapshotRun run_snapshots(const SceneShare& share, const SnapshotOptions& options,
                          const FailureFolder& folder, bool whole) {
    SnapshotRunner runner(options, folder);
    folder.clear();
    std::map<std::filesystem::path, SceneRun> scenes;
    for (const std::filesystem::path& file : share.files)
        scenes[file].outcome.scene = file.generic_string();
    const Batch batch = run_batch(share, options.batch, "snapshot",
                                  [&](const std::filesystem::path& file, const Scene& scene) {
                                      runner.check(file, scene, scenes.at(file));
                                      return std::vector<BatchCase>();
                                  });

    SnapshotRun run{{.shard = share.shard, .shards = share.shards}, {}};
    std::set<std::filesystem::path> unused;
    int outdated = 0;
    int other_renderer = 0;
    for (const BatchResult& result : batch.results) {
        SceneRun& scene = scenes.at(result.scene);
        scene.outcome.error = result.error;
        scene.outcome.seconds = result.seconds;
        run.outcomes.scenes.push_back(std::move(scene.outcome));
        std::ranges::move(scene.notes, std::back_inserter(run.notes));
        unused.insert(scene.unused.begin(), scene.unused.end());
        outdated += scene.outdated;
        other_renderer += scene.other_renderer;
    }
    if (outdated > 0)
        run.notes.push_back(fmt::format(
            "note: {} of the baselines are from another version of Pushback, so only positions, ground, "
            "probes and events were compared. Run with --update to guard the steps and pictures again.",
            outdated));
    if (other_renderer > 0)
        run.notes.push_back(
            fmt::format("note: {} of the pictures differ from baselines that another renderer "
                        "drew. They pass because their runs are the same.",
                        other_renderer));
    if (whole && share.shard == 1)
        for (const std::string& path : options.batch.paths)
            for (const std::filesystem::path& file : files_without_scene(path, may_be_scene))
                unused.insert(file);
    settle_unused(unused, options.update, run);
    return run;
}

} // namespace pushback
