// What the parts of a 2D diagram share.
#pragma once

#include "app/diagram/scene/scene_diagram.hpp"

namespace pushback {

/// The moment of a 2D run that a diagram shows.
struct Moment2d {
    const DiagramInput& input;
    const Scene2d& scene;
    const Frame2d& state;         ///< just after the step shown, or at the end of the frame
    const Step2d* step = nullptr; ///< null for the whole frame

    bool on(std::string_view overlay) const { return input.overlays.on(overlay); }
    std::span<const Step2d> steps() const;
    /// Selected, or under the pointer.
    bool picked(const Item2d& item) const { return input.selected(item.id) || input.hovered == item.id; }
};

inline Vec3 point_2d(const Vec2& point) {
    return {point, 0};
}
inline Aabb bounds_2d(const Rect2d& rectangle) {
    return {{rectangle.left, rectangle.top, 0}, {rectangle.right, rectangle.bottom, 0}};
}
inline Rect2d grown_by(const Rect2d& rectangle, double by) {
    return {rectangle.left - by, rectangle.top - by, rectangle.right + by, rectangle.bottom + by};
}
inline void add_2d_rectangle(Diagram& diagram, const Rect2d& rectangle, const Stroke& stroke,
                             const Color& fill = no_color) {
    diagram.rectangle({rectangle.left, rectangle.top}, {rectangle.right, rectangle.bottom}, stroke, fill);
}
/// A plain colour that lies under the bitmaps added after it.
void add_2d_backdrop(Diagram& diagram, const Rect2d& rectangle, const Color& color);

/// The colour of an empty field or screen.
Color field_color(const Palette& palette);
Color ball_color(const Palette& palette, std::size_t ball);
/// From a sprite's 0xRRGGBBAA.
Color sprite_color(std::uint32_t pixel);
/// At the size of its PNG or art, not stretched. The same picture gives the same pointer for a while.
std::shared_ptr<const Image> sprite_picture(const Sprite& sprite);

/// The fighters' screen on the stage, whose floor is at y = 0.
Rect2d screen_rectangle(const Scene2d& scene, double camera);
/// Its widths by its height.
Rect2d push_box(const Fighter& fighter, const FighterFrame& state);
/// Holds the push box and the hurt boxes.
Rect2d fighter_bounds(const Fighter& fighter, const FighterFrame& state);

void draw_sprite_field(const Moment2d& moment, Diagram& diagram);
void draw_pixel_magnifier(const Moment2d& moment, Diagram& diagram);
void draw_fight_stage(const Moment2d& moment, Diagram& diagram);
void draw_fighters(const Moment2d& moment, Diagram& diagram);
void draw_fight_distances(const Moment2d& moment, Diagram& diagram);
void draw_2d_paths(const Moment2d& moment, Diagram& diagram);
void draw_other_rules(const Moment2d& moment, Diagram& diagram);
void draw_2d_steps(const Moment2d& moment, Diagram& diagram);

} // namespace pushback
