// Compares the record of a run with a baseline, which may come from any release.
#pragma once

#include "app/snapshot/recorded_run.hpp"

namespace pushback {

/// Numbers that are closer than this are the same: 0.1 mm, so that rounding cannot fail a run.
inline constexpr double record_tolerance = 1e-4;

/// How the actors' paths differ, over the frames that both runs have.
struct PathDifference {
    std::string actor;      ///< the first to leave its baseline
    int frame = 0;          ///< at which it does
    std::size_t actors = 0; ///< how many do
    double distance = 0;    ///< the most that any is from its baseline
    /// The first one's recorded positions, from frame 0.
    std::vector<Vec3> expected;
    std::vector<Vec3> actual;
};

struct RecordDifference {
    // The first line that differs:
    int frame = 0;
    int step = 0;         ///< from 1; 0 if what differs is not a step
    std::string mover;    ///< its id, if the line is about one
    std::string expected; ///< the line; empty if there is none
    std::string actual;

    std::optional<int> outcome_frame; ///< the first at which more than the steps differ
    std::optional<PathDifference> path;
};

/// Only positions, ground, probes and events are judged if the baseline is not current, or if `tolerance` is
/// above the usual. Throws InputError, which names `file`, if the baseline is not a record.
std::optional<RecordDifference> compare_records(const Scene& scene, std::string_view expected,
                                                std::string_view actual, const std::string& file,
                                                double tolerance = record_tolerance);

} // namespace pushback
