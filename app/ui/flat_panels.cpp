#include "app/ui/panels.hpp"

namespace pushback {

void add_flat_panels(Panels& /*panels*/) {}

} // namespace pushback
