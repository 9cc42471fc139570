// The fixed text of the files for Jolt and Unity. Each has a line "@NUMBERS@", for the mover's constants.
#pragma once

#include <string_view>

namespace pushback {

/// It also has "@INCLUDES@", and "@SHAPE@" for statements that make `shape` from `height`.
extern const std::string_view jolt_template;
extern const std::string_view unity_template;

} // namespace pushback
