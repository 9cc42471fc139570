#include "app/cli/batch_report.hpp"
#include "app/cli/snapshot_run.hpp"
#include "app/snapshot/baselines.hpp"
#include "app/snapshot/causes.hpp"
#include "core/scene/export/output_guard.hpp"
#include "core/text/json_writer.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace pushback {
namespace {

Batch outcomes_as_batch(const Outcomes& outcomes) {
    Batch batch{.idle_shard = outcomes.scenes.empty()};
    for (const SceneOutcome& scene : outcomes.scenes) {
        batch.results.push_back({.scene = scene.scene, .error = scene.error, .seconds = scene.seconds});
        for (const CaseOutcome& item : scene.cases)
            batch.results.back().cases.push_back({item.name, item.message, item.seconds});
    }
    return batch;
}

class SnapshotCommand : public Subcommand {
public:
    void declare(CliOptions& options) override {
        options.name = "snapshot";
        options.summary = "Compare scenes' runs and pictures with the baselines in __snapshots__";
        options.footer = "Examples:\n"
                         "  pushback snapshot scenes --update\n"
                         "  pushback snapshot scenes --junit results.xml --shard 1/2\n"
                         "  pushback snapshot --merge snapshot-failures";
        options_.batch.declare(options);
        options.add("-u,--update", &options_.update,
                    "Write the baselines that fail, are missing or are outdated, and remove obsolete ones");
        options.add("--update-missing", &options_.update_missing,
                    "Write only the baselines that are missing");
        options.add("--fail-on-obsolete", &fail_on_obsolete_, "Fail if a baseline has no scene or snapshot");
        options.add("--list", &list_, "List the snapshots, and check none");
        options.add("--last-failed", &last_failed_, "Only the scenes that failed in the last run");
        options
            .add("--tolerance", &options_.limits.tolerance,
                 "How far a run may stray, in metres or 2D pixels (default: 0.0001)")
            .value_name("NUMBER")
            .range(0, 1e6);
        options
            .add("--pixels", &options_.limits.pixels, "How many pixels of a picture may differ (default: 0)")
            .value_name("N")
            .range(0, 1e9);
        options
            .add("--timeout", &options_.limits.timeout, "Fail a scene that takes longer (default: no limit)")
            .value_name("SECONDS")
            .range(0, 1e6);
        options.add("--json", &json_, "Print the results as JSON, and the rest to standard error");
        options.add("--merge", &merge_,
                    "Make one report from shards' results, in the folders that PATH names");
        options.add("--out", &out_, "The folder for the report and the files of failures").value_name("DIR");
        options.add("--gpu", &options_.gpu, "Draw on the graphics card, not in software");
    }

    int run() override {
        if (merge_) return merge();
        SceneShare share = choose_scenes(options_.batch);
        if (last_failed_) keep_last_failed(share);
        if (list_) return list(share);
        const FailureFolder folder(out_, share.shard, share.shards);
        const SnapshotRun run =
            run_snapshots(share, options_, folder, options_.batch.filter.empty() && !last_failed_);
        // Merging needs the results of the shards that pass too.
        if (!options_.batch.shard.empty() || std::ranges::any_of(run.outcomes.scenes, &SceneOutcome::failed))
            folder.write_results(run.outcomes);
        return report(run, folder);
    }

private:
    void keep_last_failed(SceneShare& share) const {
        std::set<std::filesystem::path> failed;
        for (const std::filesystem::path& file : results_files(out_, false))
            for (const SceneOutcome& scene : load_outcomes(file).scenes)
                if (scene.failed()) failed.insert(std::filesystem::weakly_canonical(scene.scene));
        const auto did_fail = [&](const std::filesystem::path& file) {
            return failed.contains(std::filesystem::weakly_canonical(file));
        };
        if (std::ranges::any_of(share.files, did_fail) || std::ranges::any_of(share.others, did_fail))
            std::erase_if(share.files, std::not_fn(did_fail));
        else
            print_warnings(
                {"--last-failed: " + printable(out_) + " has no failure of these scenes, so all are taken"});
    }

    int list(const SceneShare& share) const {
        const Batch batch =
            run_batch(share, options_.batch, "list", [](const std::filesystem::path&, const Scene& scene) {
                std::vector<BatchCase> cases{{"record"}};
                for (const Snapshot& snapshot : snapshots_of(scene))
                    cases.push_back({"picture " + snapshot.name});
                return cases;
            });
        for (const BatchResult& result : batch.results) {
            const std::string scene = result.scene.generic_string();
            for (const BatchCase& item : result.cases)
                fmt::print("{}\n", json_ ? JsonWriter()
                                               .begin_object()
                                               .member("scene", scene)
                                               .member("name", item.name)
                                               .end_object()
                                               .text()
                                         : printable(scene + ": " + item.name));
        }
        return batch.results.empty() ? exit_status::ok : batch.status();
    }

    int merge() const {
        const BatchOptions& batch = options_.batch;
        if (options_.update || options_.update_missing || list_ || last_failed_ || !batch.shard.empty() ||
            !batch.filter.empty())
            throw InputError("--merge runs no scenes, so it cannot update, list, filter or shard them");
        std::vector<std::filesystem::path> files;
        for (const std::string& path : batch.paths)
            std::ranges::move(std::filesystem::is_directory(path) ? results_files(path, true)
                                                                  : std::vector<std::filesystem::path>{path},
                              std::back_inserter(files));
        if (files.empty())
            throw InputError("--merge: there is no snapshot-results*.json in " +
                             printable(either_of(batch.paths)));
        guard_output("--junit", batch.junit, output_kind::junit, files);
        const FailureFolder folder(out_, 1, 1);
        std::vector<Outcomes> shards(files.size());
        std::ranges::transform(files, shards.begin(), load_outcomes);
        const SnapshotRun run{merge_outcomes(std::move(shards)), {}};
        for (const SceneOutcome& scene : run.outcomes.scenes)
            if (!scene.error.empty()) fmt::print(stderr, "error: {}\n", scene.error);
        return report(run, folder);
    }

    int report(const SnapshotRun& run, const FailureFolder& folder) const {
        std::FILE* const stream = json_ ? stderr : stdout;
        Batch batch = outcomes_as_batch(run.outcomes);
        print_batch(batch, "snapshot", stream);
        for (const std::string& note : run.notes)
            fmt::print(stream, "{}\n", printable(note));
        for (const std::string& file : run.outcomes.obsolete) {
            fmt::print(stream, "{}obsolete {}\n", fail_on_obsolete_ ? "FAIL " : "", printable(file));
            if (fail_on_obsolete_)
                batch.results.push_back(
                    {file, {{"obsolete", "no scene or snapshot uses this; --update removes it"}}});
        }
        report_to_ci(batch, options_.batch, "snapshot", stream);
        if (folder.write_report(run.outcomes)) {
            fmt::print(stream, "\nBy cause:\n");
            for (const CauseGroup& group : group_by_cause(run.outcomes)) {
                fmt::print(stream, "{:>12}  {}\n", group.count_text(), printable(group.cause));
                if (!group.effects.empty()) fmt::print(stream, "{:>12}  {}\n", "", group.effects);
            }
            fmt::print(stream, "\nReport: {}\nIf the changes are meant, run again with --update.\n",
                       printable(folder.report_file().string()));
        }
        if (json_) fmt::print("{}", outcomes_json(run.outcomes));
        return batch.status();
    }

    SnapshotOptions options_;
    bool fail_on_obsolete_ = false;
    bool list_ = false;
    bool last_failed_ = false;
    bool json_ = false;
    bool merge_ = false;
    std::string out_ = "snapshot-failures";
};

} // namespace

std::unique_ptr<Subcommand> make_snapshot_command() {
    return std::make_unique<SnapshotCommand>();
}

} // namespace pushback
