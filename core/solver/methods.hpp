// The built-in controllers. Each is listed in method_controllers().
#pragma once

#include "pushback/controller.hpp"

namespace pushback {

const Controller& single_pass_controller();
const Controller& iterate_controller();
const Controller& sweep_controller();
const Controller& near_walls_controller();

} // namespace pushback
