// Compares an answer with an expectation's `equals`.
#pragma once

#include "core/text/json.hpp"

#include <optional>

namespace pushback {

struct JsonMismatch {
    std::string path; ///< "floor.y"
    std::string found;
    std::string wanted;
};

/// An object matches if it has the wanted keys, whatever else it has; a list must have the same length.
/// {"min": a, "max": b}, with either left out, matches a number in that range.
std::optional<JsonMismatch> json_mismatch(const JsonValue& found, const JsonValue& wanted, double tolerance);

} // namespace pushback
