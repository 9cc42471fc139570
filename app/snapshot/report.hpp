// What a failed comparison leaves for a person to look at.
#pragma once

#include "app/snapshot/snapshot_check.hpp"

namespace pushback {

struct SnapshotFailure {
    std::filesystem::path scene;
    SnapshotResult result;
};

/// One page that needs no other file and no network.
std::string snapshot_report(const std::vector<SnapshotFailure>& failures, std::size_t total);

/// Writes a failure's expected, actual and difference files into a folder. For a result that passed, removes
/// those of an earlier failure.
void write_failure_files(const std::filesystem::path& folder, const SnapshotResult& result);

} // namespace pushback
