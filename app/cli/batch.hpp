// Runs one job on each of many scenes: what `check` and `snapshot` share.
#pragma once

#include "app/cli/subcommand.hpp"
#include "pushback/scene.hpp"

#include <functional>

namespace pushback {

struct BatchOptions {
    std::vector<std::string> paths;
    std::string filter;
    int jobs = 0; ///< 0 uses every core
    std::string shard;
    std::string junit;

    void declare(CliOptions& options);
};

/// One expectation, or one snapshot.
struct BatchCase {
    std::string name;
    std::string failure; ///< empty if it passed
};

struct BatchResult {
    std::filesystem::path scene;
    std::vector<BatchCase> cases; ///< none if the scene has nothing to check
    std::string error;            ///< why the scene could not be read or run
    std::vector<std::string> warnings;
    double seconds = 0;

    std::size_t failures() const;
};

struct Batch {
    std::vector<BatchResult> results; ///< in the order of the paths, whatever the number of jobs
    bool empty_shard = false;         ///< there were scenes, and other shards have them all

    /// 2 for an error or for nothing to check, else 1 for a failure, else 0.
    int status() const;
};

/// Called on several threads at once. An exception becomes the result's error.
using BatchJob = std::function<std::vector<BatchCase>(const std::filesystem::path& file, const Scene& scene)>;

/// The files named, and the scenes under the folders named, sorted. Throws InputError.
std::vector<std::filesystem::path> find_scenes(const std::vector<std::string>& paths);
/// Loads and runs each chosen scene, shows progress, prints errors and warnings, and writes the JUnit file.
Batch run_batch(const BatchOptions& options, const std::string& suite, const BatchJob& job);
/// Prints each failure, a table if there are several scenes, and the totals. `noun` is "expectation" or so.
void print_batch(const Batch& batch, const std::string& noun);

/// To standard error.
void print_warnings(const std::vector<std::string>& warnings);
/// load_scene, with its warnings printed.
Scene load_scene_aloud(const std::filesystem::path& file);

} // namespace pushback
