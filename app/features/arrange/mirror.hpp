// Reflecting items in a plane.
#pragma once

#include "app/editor/commands/registry.hpp"

namespace pushback {

/// Reflects an item, with its motion or its input, in the plane where the coordinate `axis` is `middle`.
void mirror_item(const Registry& registry, Scene& scene, const ItemRef& item, int axis, double middle);

} // namespace pushback
