#include "app/cli/batch.hpp"

#include "core/scene/export/output_guard.hpp"
#include "core/system/jobs.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <mutex>
#include <utility>

namespace pushback {
namespace {

using BatchClock = std::chrono::steady_clock;

double batch_seconds_since(BatchClock::time_point start) {
    return std::chrono::duration<double>(BatchClock::now() - start).count();
}

void parse_shard(const std::string& text, SceneShare& share) {
    if (text.empty()) return;
    const std::vector<std::string_view> parts = split_text(text, '/');
    const double index = parse_number(parts[0]).value_or(0);
    const double count = parts.size() == 2 ? parse_number(parts[1]).value_or(0) : 0;
    if (index < 1 || index > count || count > 1e6 || index != std::floor(index) || count != std::floor(count))
        throw InputError("--shard: expected i/n with i from 1 to n, such as 1/4, found " + in_quotes(text));
    share.shard = static_cast<int>(index);
    share.shards = static_cast<int>(count);
}

void run_batch_job(BatchResult& result, const SceneChanges& changes, const BatchJob& job) {
    const auto start = BatchClock::now();
    try {
        result.cases = job(result.scene, changes.load(result.scene, result.warnings));
    } catch (const InputError& error) {
        result.error = error.what();
    } catch (const std::exception& error) {
        result.error = printable(result.scene.string()) + ": " + error.what();
    }
    result.seconds = batch_seconds_since(start);
}

void run_batch_jobs(std::vector<BatchResult>& results, const BatchOptions& options, const std::string& suite,
                    const BatchJob& job) {
    const auto start = BatchClock::now();

    std::mutex progress;
    std::size_t done = 0;
    double shown_at = 0;
    in_parallel(results.size(), thread_count(options.jobs), [&](std::size_t i, std::size_t /*thread*/) {
        run_batch_job(results[i], options.changes, job);
        const std::scoped_lock lock(progress);
        const double seconds = batch_seconds_since(start);
        ++done;
        if (results.size() == 1 || (done < results.size() && seconds < shown_at + 1)) return;
        shown_at = seconds;
        std::fputs(fmt::format("{}: {}/{} scenes, {:.1f} s\n", suite, done, results.size(), seconds).c_str(),
                   stderr);
    });
}

} // namespace

void BatchOptions::declare(CliOptions& options) {
    options.add("PATH", &paths, "Scenes, and folders to search for them").required();
    options.add("--filter", &filter, "Only scenes whose path holds this text").value_name("TEXT");
    options.add("-j,--jobs", &jobs, "Scenes to run at once (default: one for each core)")
        .value_name("N")
        .range(1, 1024);
    options.add("--shard", &shard, "Only the i-th of n equal shares of the scenes").value_name("i/n");
    options.add("--junit", &junit, "Also write the results as JUnit XML").value_name("FILE");
    options.add("--github", &github, "Also print each failure as an annotation for GitHub Actions");
    changes.declare(options);
}

std::size_t BatchResult::failures() const {
    return static_cast<std::size_t>(
        std::ranges::count_if(cases, [](const BatchCase& it) { return !it.failure.empty(); }));
}

int Batch::status() const {
    if (std::ranges::any_of(results, [](const BatchResult& it) { return !it.error.empty(); }))
        return exit_status::bad_input;
    if (std::ranges::any_of(results, [](const BatchResult& it) { return it.failures() > 0; }))
        return exit_status::found;
    const bool checked =
        std::ranges::any_of(results, [](const BatchResult& it) { return !it.cases.empty(); });
    return checked || idle_shard ? exit_status::ok : exit_status::bad_input;
}

SceneShare choose_scenes(const BatchOptions& options) {
    SceneShare share;
    parse_shard(options.shard, share);
    std::vector<std::filesystem::path> files = find_scenes_aloud(options.paths);
    guard_output("--junit", options.junit, output_kind::junit, files);
    if (files.empty())
        throw InputError("nothing to check: there are no scenes (.json) in " +
                         printable(either_of(options.paths)));
    const std::string filter = lower_case(options.filter);
    std::erase_if(files, [&](const std::filesystem::path& file) {
        return lower_case(file.generic_string()).find(filter) == std::string::npos;
    });
    if (files.empty())
        throw InputError("nothing to check: no scene's path holds " + in_quotes(options.filter));

    for (std::size_t i = 0; i < files.size(); ++i)
        (std::cmp_equal(i % share.shards + 1, share.shard) ? share.files : share.others).push_back(files[i]);
    return share;
}

Batch run_batch(const SceneShare& share, const BatchOptions& options, const std::string& suite,
                const BatchJob& job) {
    Batch batch;
    for (const std::filesystem::path& file : share.files)
        batch.results.emplace_back().scene = file;
    run_batch_jobs(batch.results, options, suite, job);
    for (const BatchResult& result : batch.results) {
        print_warnings(result.warnings);
        if (!result.error.empty()) std::fprintf(stderr, "error: %s\n", result.error.c_str());
    }
    return batch;
}

} // namespace pushback
