// A run written out as text that a person can read and diff, and its comparison with a baseline.
#pragma once

#include "pushback/scene.hpp"

namespace pushback {

/// Starts the first line of every record, before its version.
inline constexpr std::string_view record_signature = "pushback-record ";
/// Numbers that are closer than this are the same: 0.1 mm, so that rounding cannot fail a run.
inline constexpr double record_tolerance = 1e-4;

/// Every frame and solver step. A frame that reads the same as the one before is left out.
/// `driver` is noted, and never compared. Throws InputError for a run too long to record.
std::string text_record(const Scene& scene, std::string_view driver);
/// Empty if there is none.
std::string recorded_driver(std::string_view record);

struct RecordDifference {
    int frame = 0;
    int step = 0;         ///< from 1; 0 if what differs is not a step
    std::string mover;    ///< its id, if the line is about one
    std::string expected; ///< the line; empty if there is none
    std::string actual;
};

/// The first place where they differ. Throws InputError, which names `file`, if the baseline is not a record.
std::optional<RecordDifference> compare_records(const Scene& scene, std::string_view expected,
                                                std::string_view actual, const std::string& file);

} // namespace pushback
