#include "app/ui/panels.hpp"

namespace pushback {

void add_audit_panels(Panels& /*panels*/) {}

} // namespace pushback
