// A tuning map as a chart: the first number across, and the second upwards.
#pragma once

#include "app/diagram/scene/picture.hpp"
#include "core/analysis/tune/tune.hpp"

namespace pushback {

/// `size` and pixels are at a scale of 1. `current` is the cell that the open scene has, if any.
Picture tune_picture(const TuneMap& map, const Vec2& size, const Palette& palette,
                     std::optional<std::size_t> current = {});
std::optional<std::size_t> tune_cell_at(const TuneMap& map, const Vec2& size, const Vec2& pixel);
/// The top left and bottom right of a cell.
std::array<Vec2, 2> tune_cell_box(const TuneMap& map, const Vec2& size, std::size_t cell);
/// A size that suits a file.
Vec2 tune_picture_size(const TuneMap& map);

} // namespace pushback
