// The methods that run someone else's code. Each throws InputError when that is missing or fails.
#pragma once

#include "pushback/controller.hpp"

namespace pushback {

const Controller& jolt_controller();
const Controller& godot_controller();
const Controller& link_controller();
const Controller& script_controller();

/// Every controller that a scene file can name, in the order of Method.
std::span<const Controller* const> named_controllers();

/// What a Body must hold as its controller: `own`, or one of the above, which the solver does not know.
std::shared_ptr<const Controller> controller_to_hold(const std::shared_ptr<const Controller>& own,
                                                     Method method);

} // namespace pushback
