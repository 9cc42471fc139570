// Shows one frame of an action, and lets its boxes be dragged.
#pragma once

#include "app/diagram/model/palette.hpp"
#include "core/2d/fighters/fighter_actions.hpp"

#include <imgui.h>

namespace pushback {

struct BoxRef {
    BoxKind kind = BoxKind::hurt;
    std::size_t index = 0;

    bool operator==(const BoxRef&) const = default;
};

class BoxCanvas {
public:
    std::optional<BoxRef> selected;

    /// Draws it as one item. While the selected box is dragged, returns where it should be.
    std::optional<Rect2d> draw(const Palette& palette, const Fighter& fighter, const FighterAction& action,
                               std::size_t frame, ImVec2 size);

private:
    /// Which sides follow the pointer: all four to move the box.
    struct Grab {
        BoxRef box;
        Rect2d start;
        bool left = false, top = false, right = false, bottom = false;
    };

    void fit(const FighterAction& action, ImVec2 corner, ImVec2 size);
    ImVec2 on_screen(double x, double y) const;
    std::optional<Grab> grab_at(const ActionFrame& frame, const Vec2& point) const;
    void draw_ground(const Palette& palette, const Fighter& fighter, ImVec2 min, ImVec2 max) const;
    void draw_boxes(const Palette& palette, const ActionFrame& frame) const;

    Vec2 origin_{0}; ///< the feet, on the screen
    double zoom_ = 1;
    std::optional<Grab> grab_;
    Vec2 grabbed_at_{0};
};

} // namespace pushback
