// Finds what made a scene fail, and sorts scenes by that.
#pragma once

#include "app/snapshot/outcomes.hpp"
#include "app/snapshot/recorded_run.hpp"

namespace pushback {

/// Fills in the changes or the cause of a failure's diagnosis. `old` is of the baseline's record.
void find_cause(SnapshotResult& failure, const RecordHeader& old, const std::filesystem::path& scene_file,
                const Scene& scene, const std::string& driver);

struct CauseGroup {
    std::string cause;                       ///< "solver.skin: 0.01 -> 0.02"
    std::string effects;                     ///< "24 paths changed, by at most 0.010 m; ..."
    std::vector<const SceneOutcome*> scenes; ///< the most changed first

    /// "26 scenes"
    std::string count_text() const;
};

/// The largest group first. Scenes share one when the same fields have changed in them.
std::vector<CauseGroup> group_by_cause(const Outcomes& outcomes);

} // namespace pushback
