// What the parts of a 2D diagram share.
#pragma once

#include "app/diagram/scene_diagram.hpp"

namespace pushback {

/// The moment of a 2D run that a diagram shows.
struct FlatMoment {
    const DiagramInput& input;
    const FlatScene& scene;
    const FlatFrame& state;         ///< just after the step shown, or at the end of the frame
    const FlatStep* step = nullptr; ///< null for the whole frame

    bool on(std::string_view overlay) const { return input.overlays.on(overlay); }
    std::span<const FlatStep> steps() const;
    /// Selected, or under the pointer.
    bool picked(const FlatItem& item) const { return input.selected(item.id) || input.hovered == item.id; }
};

inline Vec3 flat_point(const Vec2& point) {
    return {point, 0};
}
inline Aabb flat_bounds(const FlatRect& rectangle) {
    return {{rectangle.left, rectangle.top, 0}, {rectangle.right, rectangle.bottom, 0}};
}
inline FlatRect grown_by(const FlatRect& rectangle, double by) {
    return {rectangle.left - by, rectangle.top - by, rectangle.right + by, rectangle.bottom + by};
}
inline void add_flat_rectangle(Diagram& diagram, const FlatRect& rectangle, const Stroke& stroke,
                               const Color& fill = no_color) {
    diagram.rectangle({rectangle.left, rectangle.top}, {rectangle.right, rectangle.bottom}, stroke, fill);
}
/// A plain colour that lies under the bitmaps added after it.
void add_flat_backdrop(Diagram& diagram, const FlatRect& rectangle, const Color& color);

/// The colour of an empty field or screen.
Color field_color(const Palette& palette);
Color ball_color(const Palette& palette, std::size_t ball);
/// From a sprite's 0xRRGGBBAA.
Color sprite_color(std::uint32_t pixel);
/// At the size of its PNG or art, not stretched. The same picture gives the same pointer for a while.
std::shared_ptr<const Image> sprite_picture(const Sprite& sprite);

/// The fighters' screen on the stage, whose floor is at y = 0.
FlatRect screen_rectangle(const FlatScene& scene, double camera);
/// Its widths by its height.
FlatRect push_box(const Fighter& fighter, const FighterFrame& state);
/// Holds the push box and the hurt boxes.
FlatRect fighter_bounds(const Fighter& fighter, const FighterFrame& state);

void draw_sprite_field(const FlatMoment& moment, Diagram& diagram);
void draw_pixel_magnifier(const FlatMoment& moment, Diagram& diagram);
void draw_fight_stage(const FlatMoment& moment, Diagram& diagram);
void draw_fighters(const FlatMoment& moment, Diagram& diagram);
void draw_fight_distances(const FlatMoment& moment, Diagram& diagram);
void draw_flat_paths(const FlatMoment& moment, Diagram& diagram);
void draw_other_rules(const FlatMoment& moment, Diagram& diagram);
void draw_flat_steps(const FlatMoment& moment, Diagram& diagram);

} // namespace pushback
