// Puts labels and notes on a sheet so that none covers another.
#pragma once

#include "app/diagram/layout/sheet.hpp"

namespace pushback {

struct PixelLabel {
    Vec2 anchor{0};
    Label label;
    Vec2 side{0.7, -0.7}; ///< the direction from the anchor that suits it best
};

/// A stroke that labels should keep off if they can.
struct KeepClear {
    Vec2 from{0};
    Vec2 to{0};
};

/// Stacks notes at the corners, past whatever text is there already.
void add_notes(Sheet& sheet, const std::vector<Note>& notes, const Palette& palette);
void add_labels(Sheet& sheet, std::vector<PixelLabel> labels, const std::vector<KeepClear>& strokes,
                const Palette& palette);

} // namespace pushback
