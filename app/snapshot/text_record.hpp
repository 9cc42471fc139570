// A run written out as text that a person can read and diff.
#pragma once

#include "pushback/scene.hpp"

namespace pushback {

/// Starts the first line of every record, before its version.
inline constexpr std::string_view record_signature = "pushback-record ";
inline constexpr int record_version = 2;
inline constexpr std::string_view versions_prefix = "made by ";
inline constexpr std::string_view driver_prefix = "drawn by ";

/// Quoted unless it is one plain word, so that no name can pass for a number or for another line.
std::string record_name(const std::string& name);

/// Every frame and solver step. A frame that reads the same as the one before is left out.
/// `driver` is noted, and never compared. Throws InputError for a run too long to record.
std::string text_record(const Scene& scene, std::string_view driver);

} // namespace pushback
