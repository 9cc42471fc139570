// The points of an item that can be dragged to shape it.
#pragma once

#include "app/editor/editor.hpp"

namespace pushback {

/// A velocity arrow reaches as far as the mover would go in this time.
inline constexpr double arrow_seconds = 0.5;

inline constexpr std::size_t most_point_handles = 64;

std::vector<Handle> item_handles(const Editor& editor, const ItemRef& item);

} // namespace pushback
