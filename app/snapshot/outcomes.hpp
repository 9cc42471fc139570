// What one run of `pushback snapshot` found. It is kept as JSON, from which a report can be made again.
#pragma once

#include "app/snapshot/snapshot_check.hpp"

namespace pushback {

inline constexpr std::string_view outcomes_format = "pushback-snapshot-results";

/// A SnapshotResult in English, with the names of its files in place of their bytes.
struct CaseOutcome {
    enum class Status : std::uint8_t { passed, written, differs, missing, timed_out };

    std::string name; ///< "record" or "picture NAME"
    Status status = Status::passed;
    double seconds = 0;
    std::string baseline;
    std::string message; ///< all that the terminal shows
    std::string reason;
    std::string remark;
    std::string expected_line;
    std::string actual_line;
    std::string expected;
    std::string actual;
    std::string difference;

    bool failed() const { return status != Status::passed && status != Status::written; }
};

struct SceneOutcome {
    std::string scene;
    double seconds = 0;
    std::string error; ///< why it could not be checked
    Diagnosis diagnosis;
    std::string open; ///< the command that opens the editor where the run changed
    std::vector<CaseOutcome> cases;

    bool failed() const;
};

struct Outcomes {
    std::string format{outcomes_format};
    int version = 1;
    int shard = 1;
    int shards = 1;
    std::vector<SceneOutcome> scenes;
    std::vector<std::string> obsolete;
};

std::string outcomes_json(const Outcomes& outcomes);
/// The files that it names are taken to be beside it. Throws InputError.
Outcomes load_outcomes(const std::filesystem::path& file);
/// Throws InputError unless there is one of each shard.
Outcomes merge_outcomes(std::vector<Outcomes> shards);

} // namespace pushback
