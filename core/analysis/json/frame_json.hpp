// Frames as JSON: what `run --json` prints, and what an expectation's `equals` is compared with.
#pragma once

#include "core/text/json.hpp"
#include "core/text/json_writer.hpp"
#include "pushback/simulation.hpp"

namespace pushback {

/// With a trace, each mover also has its `steps`.
void write_frame_json(JsonWriter& json, const Scene& scene, const Frame& frame,
                      const FrameTrace* trace = nullptr);
void write_mover_json(JsonWriter& json, const Scene& scene, const Frame& frame, std::size_t mover,
                      const Trace* trace = nullptr);

/// An object that holds only what the features below write.
JsonValue feature_answers(const Scene& scene, const Frame& frame);

// Each feature adds members to the open object. An `equals` finds its subject as the object with that
// "id" in one of the lists that these write.

/// Always writes "probes".
void write_hazard_json(JsonWriter& json, const Scene& scene, const Frame& frame);
void write_hazard_mover_json(JsonWriter& json, const Scene& scene, const Frame& frame, std::size_t mover);
void write_2d_json(JsonWriter& json, const Scene& scene, const Frame& frame, const Trace2d* trace);

/// The 2D steps of a frame, a line each, for `run --trace`.
std::vector<std::string> trace_lines_2d(const Trace2d& trace);

} // namespace pushback
