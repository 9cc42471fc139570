// Compares the record of a run with a baseline, which may come from any release.
#pragma once

#include "app/snapshot/text_record.hpp"
#include "app/snapshot/versions.hpp"
#include "pushback/scene.hpp"

namespace pushback {

/// Numbers that are closer than this are the same: 0.1 mm, so that rounding cannot fail a run.
inline constexpr double record_tolerance = 1e-4;

struct RecordHeader {
    int format = 0; ///< 0 if the text is not a record
    Versions versions = first_versions;
    std::string driver;

    /// Its steps can be compared with this release's.
    bool current() const { return format == record_version && versions.solver == solver_version; }
};

RecordHeader record_header(std::string_view record);

struct RecordDifference {
    int frame = 0;
    int step = 0;         ///< from 1; 0 if what differs is not a step
    std::string mover;    ///< its id, if the line is about one
    std::string expected; ///< the line; empty if there is none
    std::string actual;
};

/// The first place where they differ. A baseline that is not current is judged by positions, ground, probes
/// and events alone. Throws InputError, which names `file`, if the baseline is not a record.
std::optional<RecordDifference> compare_records(const Scene& scene, std::string_view expected,
                                                std::string_view actual, const std::string& file);

} // namespace pushback
