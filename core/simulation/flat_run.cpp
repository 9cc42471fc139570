#include "core/simulation/flat_run.hpp"

namespace pushback {

void start_flat(const Scene&, Frame&) {}
void step_flat(const Scene&, Frame&, FlatTrace*) {}

} // namespace pushback
