// All that the editor does differently for each kind of shape.
#pragma once

#include "app/editor/editor.hpp"

namespace pushback {

/// None for an item with no shape.
void add_shape_handles(const Editor& editor, const ItemRef& item, std::vector<Handle>& handles);
/// Along its own axes. A round shape stays round.
void scale_shape(Shape& shape, const Vec3& by);
/// Gives a shape another kind, of about the same size.
void convert_shape(Shape& shape, ShapeKind kind);

} // namespace pushback
