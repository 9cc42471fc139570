// Checks scenes against their baselines, and updates those if asked: the work of `pushback snapshot`.
#pragma once

#include "app/cli/batch.hpp"
#include "app/cli/failure_folder.hpp"

namespace pushback {

struct SnapshotOptions {
    BatchOptions batch;
    SnapshotLimits limits;
    bool update = false;
    bool update_missing = false;
    bool gpu = false;
};

struct SnapshotRun {
    Outcomes outcomes;
    std::vector<std::string> notes; ///< lines about the baselines that were written, removed or kept
};

/// `whole` says that no scene under the paths was left out, so baselines with no scene can be sought.
SnapshotRun run_snapshots(const SceneShare& share, const SnapshotOptions& options,
                          const FailureFolder& folder, bool whole);

} // namespace pushback
