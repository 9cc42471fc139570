// A run written out as text that a person can read and diff.
#pragma once

#include "pushback/simulation.hpp"

#include <functional>

namespace pushback {

/// Starts the first line of every record, before its version.
inline constexpr std::string_view record_signature = "pushback-record ";
inline constexpr int record_version = 3;
inline constexpr std::string_view versions_prefix = "made by ";
inline constexpr std::string_view driver_prefix = "drawn by ";
inline constexpr std::string_view scene_prefix = "scene ";

/// Every line of one frame, each with its subject. Records of versions 1 and 2 held these as they are.
std::string record_frame(const Scene& scene, const Frame& frame, const FrameTrace& trace);

/// Every frame and solver step. `driver`, the scene and the name of its file are noted, and never
/// compared. `each_frame` may throw to stop the work. Throws InputError for a run too
/// long to record.
std::string text_record(const Scene& scene, std::string_view driver, const std::filesystem::path& file = {},
                        const std::function<void()>& each_frame = {});

} // namespace pushback
