// What each kind of probe says of its answer, in words and in JSON.
#pragma once

#include "core/text/json_writer.hpp"
#include "pushback/simulation.hpp"

namespace pushback {

/// The whole answer, a line for each part.
std::vector<Phrase> probe_words(const Scene& scene, const Probe& probe, const ProbeAnswer& answer);
/// As members of the object that is open.
void write_probe_answer(JsonWriter& json, const Scene& scene, const Probe& probe, const ProbeAnswer& answer);

} // namespace pushback
