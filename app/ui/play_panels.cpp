#include "app/ui/panels.hpp"

namespace pushback {

void add_play_panels(Panels& /*panels*/) {}

} // namespace pushback
