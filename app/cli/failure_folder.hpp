// The folder where `pushback snapshot` leaves its failures, its results and its report.
#pragma once

#include "app/snapshot/outcomes.hpp"

namespace pushback {

/// Several shards may use one folder at once, since each puts its number in its files' names.
class FailureFolder {
public:
    /// Throws InputError if writing there would replace a file of another kind.
    FailureFolder(const std::filesystem::path& folder, int shard, int shards);

    std::filesystem::path report_file() const;

    /// Removes what earlier runs left, except for the other shards of this one.
    void clear() const;
    /// Writes a failure's expected, actual and difference files, and names them in `outcome`. If that
    /// has not failed, removes those of an earlier failure.
    void keep(const SnapshotResult& result, CaseOutcome& outcome) const;
    void write_results(const Outcomes& outcomes) const;
    /// If nothing failed, removes an earlier report and returns false.
    bool write_report(const Outcomes& outcomes) const;

private:
    std::filesystem::path results_file() const;

    std::filesystem::path folder_;
    int shards_;
    std::string tag_; ///< "-1_4", or empty without shards
};

/// The files of results in a folder, and with `deep` in the folders under it.
std::vector<std::filesystem::path> results_files(const std::filesystem::path& folder, bool deep);

} // namespace pushback
