#include "app/cli/batch.hpp"

#include "app/cli/batch_report.hpp"
#include "core/system/jobs.hpp"
#include "core/text/files.hpp"
#include "core/text/json.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <mutex>
#include <set>

namespace pushback {
namespace {

using BatchClock = std::chrono::steady_clock;

double batch_seconds_since(BatchClock::time_point start) {
    return std::chrono::duration<double>(BatchClock::now() - start).count();
}

void find_scenes_under(const std::filesystem::path& folder, std::vector<std::filesystem::path>& files) {
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        std::error_code ignored;
        if (name.starts_with('.') || name == "__snapshots__" || name == "__MACOSX") continue;
        if (!entry->is_directory(ignored)) {
            if (lower_case(name).ends_with(".json")) files.push_back(entry->path());
        } else if (!entry->is_symlink(ignored)) {
            find_scenes_under(entry->path(), files);
        }
    }
    if (error) throw InputError(printable(folder.string()) + ": cannot read: " + error.message());
}

/// Sound JSON with none of a scene's keys belongs to some other tool.
bool is_other_json(const std::filesystem::path& file) {
    try {
        const JsonValue root = parse_json(read_text(file), "file");
        return root.type == JsonType::object && !root.items.empty() &&
               std::ranges::none_of(root.items, [](const JsonValue& member) {
                   return member.key == "format" || member.key == "objects" || member.key == "movers" ||
                          member.key == "expect";
               });
    } catch (const std::exception&) {
        return false;
    }
}

/// The shard's place from 0, and the number of shards.
std::pair<std::size_t, std::size_t> parse_shard(const std::string& text) {
    if (text.empty()) return {0, 1};
    const std::vector<std::string_view> parts = split_text(text, '/');
    const double index = parse_number(parts[0]).value_or(0);
    const double count = parts.size() == 2 ? parse_number(parts[1]).value_or(0) : 0;
    if (index < 1 || index > count || count > 1e6 || index != std::floor(index) || count != std::floor(count))
        throw InputError("--shard: expected i/n with i from 1 to n, such as 1/4, found " + in_quotes(text));
    return {static_cast<std::size_t>(index) - 1, static_cast<std::size_t>(count)};
}

void run_batch_job(BatchResult& result, const BatchOptions& options, const BatchJob& job) {
    const auto start = BatchClock::now();
    try {
        result.cases = job(result.scene, load_scene(result.scene, &result.warnings));
    } catch (const InputError& error) {
        const bool named = std::ranges::find(options.paths, result.scene.string()) != options.paths.end();
        if (named || !is_other_json(result.scene))
            result.error = error.what();
        else
            result.warnings.push_back(printable(result.scene.string()) + ": not a scene, so passed over");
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
        run_batch_job(results[i], options, job);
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
    return checked || empty_shard ? exit_status::ok : exit_status::bad_input;
}

std::vector<std::filesystem::path> find_scenes(const std::vector<std::string>& paths) {
    std::vector<std::filesystem::path> files;
    std::error_code error;
    for (const std::string& path : paths) {
        if (std::filesystem::is_directory(path, error))
            find_scenes_under(path, files);
        else
            files.emplace_back(path);
    }
    std::ranges::sort(files);
    std::set<std::filesystem::path> seen;
    std::erase_if(files, [&](const std::filesystem::path& file) {
        return !seen.insert(std::filesystem::absolute(file, error).lexically_normal()).second;
    });
    return files;
}

Batch run_batch(const BatchOptions& options, const std::string& suite, const BatchJob& job) {
    const auto [shard, shards] = parse_shard(options.shard);
    std::vector<std::filesystem::path> files = find_scenes(options.paths);
    if (files.empty())
        throw InputError("nothing to check: there are no scenes (.json) in " +
                         printable(either_of(options.paths)));
    const std::string filter = lower_case(options.filter);
    std::erase_if(files, [&](const std::filesystem::path& file) {
        return lower_case(file.generic_string()).find(filter) == std::string::npos;
    });
    if (files.empty())
        throw InputError("nothing to check: no scene's path holds " + in_quotes(options.filter));

    Batch batch;
    for (std::size_t i = shard; i < files.size(); i += shards)
        batch.results.emplace_back().scene = files[i];
    batch.empty_shard = batch.results.empty();
    run_batch_jobs(batch.results, options, suite, job);
    for (const BatchResult& result : batch.results) {
        print_warnings(result.warnings);
        if (!result.error.empty()) std::fprintf(stderr, "error: %s\n", result.error.c_str());
    }
    if (!options.junit.empty()) {
        make_folder(std::filesystem::path(options.junit).parent_path());
        write_file(options.junit, junit_xml(batch, suite));
    }
    return batch;
}

void print_warnings(const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings)
        std::fprintf(stderr, "warning: %s\n", warning.c_str());
}

Scene load_scene_aloud(const std::filesystem::path& file) {
    std::vector<std::string> warnings;
    Scene scene = load_scene(file, &warnings);
    print_warnings(warnings);
    return scene;
}

} // namespace pushback
