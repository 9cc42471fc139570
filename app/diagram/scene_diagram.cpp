#include "app/diagram/scene_diagram.hpp"

#include "app/diagram/flat_diagram.hpp"
#include "app/diagram/hazard_diagram.hpp"

#include <algorithm>

namespace pushback {

bool DiagramInput::selected(std::string_view id) const {
    return std::ranges::find(selection, id) != selection.end();
}

Diagram build_diagram(const DiagramInput& input) {
    Diagram diagram;
    diagram.palette = input.palette;
    add_hazard_diagram(input, diagram);
    add_flat_diagram(input, diagram);
    return diagram;
}

} // namespace pushback
