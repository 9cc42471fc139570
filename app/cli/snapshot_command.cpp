#include "app/cli/batch.hpp"
#include "app/cli/subcommand.hpp"
#include "app/snapshot/baselines.hpp"
#include "app/snapshot/report.hpp"
#include "core/text/files.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

namespace pushback {
namespace {

class SnapshotCommand : public Subcommand {
public:
    void declare(CliOptions& options) override {
        options.name = "snapshot";
        options.summary = "Compare scenes' runs and pictures with the baselines in __snapshots__";
        options.footer = "Examples:\n"
                         "  pushback snapshot scenes --update\n"
                         "  pushback snapshot scenes --junit results.xml --shard 1/2";
        batch_.declare(options);
        options.add("-u,--update", &update_,
                    "Write the baselines that fail, are missing or are outdated, and remove obsolete ones");
        options.add("--out", &out_, "The folder for the report and the files of failures").value_name("DIR");
        options.add("--gpu", &gpu_, "Draw on the graphics card, not in software");
    }

    int run() override {
        OffscreenRenderer renderer(!gpu_);
        // Without OpenGL this says so once, and not for every scene.
        renderer.driver();
        const Batch batch =
            run_batch(batch_, "snapshot", [&](const std::filesystem::path& file, const Scene& scene) {
                return check_scene(renderer, file, scene);
            });
        print_batch(batch, "snapshot");
        for (const std::filesystem::path& file : written_)
            fmt::print("wrote {}\n", printable(file.string()));
        if (outdated_ > 0)
            fmt::print(
                "note: {} of the baselines are from another version of Pushback, so only positions, ground, "
                "probes and events were compared. Run with --update to guard the steps and pictures again.\n",
                outdated_);
        settle_obsolete();
        write_report();
        return batch.status();
    }

private:
    std::vector<BatchCase> check_scene(OffscreenRenderer& renderer, const std::filesystem::path& file,
                                       const Scene& scene) {
        std::vector<SnapshotResult> results = check_snapshots(renderer, file, scene);
        const bool any_failed = !std::ranges::all_of(results, &SnapshotResult::passed);
        const std::vector<std::filesystem::path> obsolete = obsolete_baselines(file, scene);
        const std::scoped_lock lock(mutex_);
        obsolete_.insert(obsolete.begin(), obsolete.end());
        std::vector<BatchCase> cases;
        for (SnapshotResult& result : results) {
            // The record names the driver, so it is kept in step with new pictures.
            const bool stale = result.is_record() && any_failed && result.expected != result.actual;
            if (update_ && (stale || result.needs_update())) {
                accept_snapshot(result);
                written_.insert(result.baseline);
                result.status = SnapshotResult::Status::same;
            } else if (result.passed() && result.outdated) {
                ++outdated_;
            }
            ++total_;
            write_failure_files(out_, result);
            cases.push_back({result.is_record() ? "record" : "picture " + result.name, result.message()});
            if (result.passed()) continue;
            if (result.is_record()) result.expected = result.actual = {};
            failures_[file].push_back({file, std::move(result)});
        }
        return cases;
    }

    void settle_obsolete() {
        // A run of only some scenes says nothing of the others.
        if (batch_.filter.empty() && (batch_.shard.empty() || batch_.shard.starts_with("1/")))
            for (const std::string& path : batch_.paths)
                for (const std::filesystem::path& file : orphaned_baselines(path))
                    obsolete_.insert(file);
        for (const std::filesystem::path& file : obsolete_) {
            std::error_code error;
            const bool removed = update_ && std::filesystem::remove(file, error);
            fmt::print("{} {}\n", removed ? "removed obsolete" : "obsolete", printable(file.string()));
        }
    }

    void write_report() const {
        const std::string shard = batch_.shard.empty() ? "" : "-" + safe_file_name(batch_.shard);
        const std::filesystem::path file =
            std::filesystem::path(out_) / ("snapshot-report" + shard + ".html");
        std::vector<SnapshotFailure> failures;
        for (const auto& entry : failures_)
            failures.insert(failures.end(), entry.second.begin(), entry.second.end());
        if (failures.empty()) {
            std::error_code ignored;
            std::filesystem::remove(file, ignored);
            return;
        }
        write_file(file, snapshot_report(failures, total_));
        fmt::print("Report: {}\nIf the changes are meant, run again with --update.\n",
                   printable(file.string()));
    }

    BatchOptions batch_;
    bool update_ = false;
    bool gpu_ = false;
    std::string out_ = "snapshot-failures";

    std::mutex mutex_;
    std::size_t total_ = 0;
    std::size_t outdated_ = 0;
    std::map<std::filesystem::path, std::vector<SnapshotFailure>> failures_;
    std::set<std::filesystem::path> written_;
    std::set<std::filesystem::path> obsolete_;
};

} // namespace

std::unique_ptr<Subcommand> make_snapshot_command() {
    return std::make_unique<SnapshotCommand>();
}

} // namespace pushback
