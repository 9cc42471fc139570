// Runs one job on each of many scenes: what `check` and `snapshot` share.
#pragma once

#include "app/cli/scene_input.hpp"

#include <functional>

namespace pushback {

struct BatchOptions {
    SceneChanges changes;
    std::vector<std::string> paths;
    std::string filter;
    int jobs = 0; ///< 0 uses every core
    std::string shard;
    std::string junit;
    bool github = false;

    void declare(CliOptions& options);
};

/// The scenes that the options choose.
struct SceneShare {
    std::vector<std::filesystem::path> files;
    std::vector<std::filesystem::path> others; ///< those of the other shards
    int shard = 1;
    int shards = 1;
};

/// One expectation, or one snapshot.
struct BatchCase {
    std::string name;
    std::string failure;           ///< empty if it passed
    std::optional<double> seconds; ///< without it, the scene's cases share its time equally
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
    bool idle_shard = false;          ///< there is something to check, and other shards have it all

    /// 2 for an error or for nothing to check, else 1 for a failure, else 0.
    int status() const;
};

/// Called on several threads at once. An exception becomes the result's error.
using BatchJob = std::function<std::vector<BatchCase>(const std::filesystem::path& file, const Scene& scene)>;

/// Throws InputError if there are no scenes, or if the JUnit file would replace something else.
SceneShare choose_scenes(const BatchOptions& options);
/// Loads and runs each scene, shows progress, and prints errors and warnings.
Batch run_batch(const SceneShare& share, const BatchOptions& options, const std::string& suite,
                const BatchJob& job);

} // namespace pushback
