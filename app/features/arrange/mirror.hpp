// Reflecting items in a plane.
#pragma once

#include "app/editor/commands/registry.hpp"

namespace pushback {

/// Reflects items, with their motion or their input, in the plane where the coordinate `axis` is `middle`.
void mirror_items(const Registry& registry, Scene& scene, std::span<const ItemRef> items, int axis,
                  double middle);

} // namespace pushback
