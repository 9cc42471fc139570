// How a snapshot's name appears in the names of files.
#pragma once

#include "core/text/files.hpp"

#include <algorithm>

namespace pushback {

/// It has no dot, so "scene.name.png" can be read only one way, and it cannot leave its folder.
inline std::string snapshot_file_part(std::string_view name) {
    std::string part = safe_file_name(name);
    std::ranges::replace(part, '.', '_');
    return part;
}

} // namespace pushback
