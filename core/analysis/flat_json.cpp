#include "core/analysis/expectations.hpp"
#include "core/analysis/frame_json.hpp"

namespace pushback {

void write_flat_json(JsonWriter& /*json*/, const Scene& /*scene*/, const Frame& /*frame*/,
                     const FlatTrace* /*trace*/) {}

std::vector<std::string> flat_trace_lines(const Scene& /*scene*/, const Frame& /*frame*/,
                                          const FlatTrace& /*trace*/) {
    return {};
}

std::optional<Phrase> judge_flat(const Scene& /*scene*/, const Expectation& /*expectation*/,
                                 const Frame& /*frame*/) {
    return std::nullopt;
}

} // namespace pushback
