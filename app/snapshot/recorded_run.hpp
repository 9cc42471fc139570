// Reads a record, of any version.
#pragma once

#include "app/snapshot/record_lines.hpp"
#include "app/snapshot/text_record.hpp"
#include "app/snapshot/versions.hpp"

namespace pushback {

struct RecordHeader {
    int format = 0; ///< 0 if the text is not a record
    Versions versions = first_versions;
    std::string driver;
    std::string scene; ///< record_name() of its file's stem; empty before version 3
    std::string notes; ///< of the scene

    /// Its steps can be compared with this release's.
    bool current() const { return format == record_version && versions.solver == solver_version; }
};

RecordHeader record_header(std::string_view record);

struct RecordedRun {
    RecordHeader header;
    std::vector<std::string> subjects;                        ///< in the record's order
    std::map<std::string, std::vector<RecordStretch>> tracks; ///< by subject, and then in the order of frames
    int last_frame = 0;
};

/// Throws InputError, which names `file` and the line, if the text is not a whole record.
RecordedRun read_record(std::string_view text, const std::string& file);

} // namespace pushback
