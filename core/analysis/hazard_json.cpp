#include "core/analysis/expectations.hpp"
#include "core/analysis/frame_json.hpp"

namespace pushback {

void write_hazard_json(JsonWriter& json, const Scene& /*scene*/, const Frame& /*frame*/) {
    json.key("probes").begin_array().end_array();
}

void write_hazard_mover_json(JsonWriter& /*json*/, const Scene& /*scene*/, const Frame& /*frame*/,
                             std::size_t /*mover*/) {}

std::optional<Phrase> judge_hazard(const Scene& /*scene*/, const Expectation& /*expectation*/,
                                   const Frame& /*frame*/) {
    return std::nullopt;
}

} // namespace pushback
