#include "app/ui/panels.hpp"

namespace pushback {

void add_lessons_panels(Panels& /*panels*/) {}

} // namespace pushback
