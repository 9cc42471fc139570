// Method `script`: the mover is moved by the function `step` of a Lua file.
#pragma once

#include "pushback/controller.hpp"

namespace pushback {

inline constexpr std::size_t largest_script = std::size_t{1} << 20;

/// The ids that a script sees. A World has only numbers.
struct ColliderNames {
    std::vector<std::string> objects;
    std::vector<std::string> movers;

    /// "#3" for one that has no name.
    std::string of(ColliderId id) const;
};

/// As script_controller(), for the movers of one scene.
std::shared_ptr<const Controller> make_script_controller(ColliderNames names);

/// The line that a failure's message names in this script, or 0.
int failed_line(const ScriptFile& script, std::string_view message);

} // namespace pushback
