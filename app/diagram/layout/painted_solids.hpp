// The scenery of a top or side view as flat shapes, back to front, for formats that have no depth.
#pragma once

#include "app/diagram/layout/sheet.hpp"

namespace pushback {

/// To go under the diagram's own sheet.
Sheet lay_out_solids(const Diagram& diagram, const Camera& camera);

} // namespace pushback
