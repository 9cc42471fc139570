#include "app/diagram/flat_diagram.hpp"

namespace pushback {

void add_flat_overlays(std::vector<OverlayInfo>& /*table*/) {}

int flat_step_count(const FrameTrace& /*trace*/) {
    return 0;
}

void add_flat_diagram(const DiagramInput& /*input*/, Diagram& /*diagram*/) {}

} // namespace pushback
