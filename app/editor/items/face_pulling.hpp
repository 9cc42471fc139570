// Pushing and pulling one face of a solid, while the others stay in their planes.
#pragma once

#include "app/editor/editor.hpp"

namespace pushback {

/// One for each face of a box, of the box round stairs or a ramp, or of a hull that has only a few.
void add_face_handles(const Editor& editor, const ItemRef& item, std::vector<Handle>& handles);

/// For the face that is at a point of the item's surface. Nothing if it has none that can be pulled.
std::optional<Handle> face_handle(const Editor& editor, const ItemRef& item, const Vec3& point,
                                  const Vec3& normal);

} // namespace pushback
