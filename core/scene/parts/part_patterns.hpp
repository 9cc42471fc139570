// Patterns that choose a model's parts by name.
#pragma once

#include "pushback/geometry.hpp"

#include <span>

namespace pushback {

/// Whether it fits the part's name, or its path from any node down. * stands for any text and ? for one
/// character, unless a backslash comes first. The case of ASCII letters plays no part.
bool fits_part(std::string_view pattern, const MeshPart& part);
/// The last pattern that fits decides, and one that starts with ! puts the part back.
bool is_left_out(std::span<const std::string> patterns, const MeshPart& part);
/// A warning for each pattern that fits no part.
std::vector<std::string> unmatched_patterns(std::span<const std::string> patterns,
                                            std::span<const MeshPart> parts);
/// Changes the patterns as little as it can, so that just this part is left out or put back.
void set_left_out(std::vector<std::string>& patterns, const MeshPart& part, bool left_out);

} // namespace pushback
