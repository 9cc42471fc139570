#include "app/ui/panels.hpp"

namespace pushback {

void add_export_panels(Panels& /*panels*/) {}

} // namespace pushback
