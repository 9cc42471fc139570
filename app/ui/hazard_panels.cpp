#include "app/ui/panels.hpp"

namespace pushback {

void add_hazard_panels(Panels& /*panels*/) {}

} // namespace pushback
