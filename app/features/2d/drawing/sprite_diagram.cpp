// Draws the field, its sprites and balls, and their hit shapes.
#include "app/features/2d/drawing/2d_drawing.hpp"
#include "core/2d/hit_tests.hpp"
#include "core/2d/sprites/pixel_test.hpp"
#include "core/2d/sprites/sprite_art.hpp"

#include <cmath>
#include <map>

namespace pushback {
namespace {

/// A larger ball is drawn smooth: its pixels would cost more than they show.
constexpr double largest_pixel_ball = 200;

void draw_sprite_picture(const Sprite& sprite, const Vec2& position, Diagram& diagram) {
    const Rect2d picture = picture_rectangle(sprite, position);
    diagram.bitmaps.push_back(
        {sprite_picture(sprite), {picture.left, picture.top}, Vec2(sprite.width, sprite.height)});
}

void draw_ball_pixels(const Moment2d& moment, std::size_t i, Diagram& diagram) {
    const Vec2 centre = moment.state.balls[i].position;
    const double radius = moment.scene.balls[i].radius;
    const Color color = ball_color(diagram.palette, i);
    if (radius > largest_pixel_ball) return diagram.disc(centre, radius, no_stroke, color.faded(0.6F));
    const Rect2d part = common_part(grown_by(rectangle_between(centre, centre), radius),
                                    rectangle_between(Vec2(0), moment.scene.size()));
    if (!covers_area(part)) return;
    const int left = static_cast<int>(part.left);
    const int top = static_cast<int>(part.top);
    auto image = std::make_shared<Image>(static_cast<int>(std::ceil(part.right)) - left,
                                         static_cast<int>(std::ceil(part.bottom)) - top);
    const std::uint32_t fill = packed(color);
    for (int y = 0; y < image->height; ++y)
        for (int x = 0; x < image->width; ++x)
            if (ball_covers(centre, radius, left + x, top + y)) image->at(x, y) = fill;
    diagram.bitmaps.push_back({image, Vec2(left, top), Vec2(image->width, image->height)});
}

void draw_hit_shapes(const Moment2d& moment, std::size_t i, Diagram& diagram) {
    const Palette& palette = diagram.palette;
    const Sprite& sprite = moment.scene.sprites[i];
    const SpriteFrame& state = moment.state.sprites[i];
    const Rect2d picture = picture_rectangle(sprite, state.position);
    if (moment.picked(sprite)) add_2d_rectangle(diagram, picture, {palette.selection, 2});
    if (moment.on("labels") && (!sprite.scenery || moment.on("names")))
        diagram.label(point_2d((picture.left + picture.right) / 2, picture.top), sprite.id, palette.text, 1);
    if (sprite.scenery || !moment.on("boxes")) return;

    const auto draw_at = [&](const Vec2& position, bool hit) {
        const Rect2d rectangle = hit_rectangle(sprite, position);
        const Color color = hit ? palette.fault : palette.result;
        const bool round = sprite.ball_test == BallTest::circle;
        if (sprite.insets != Insets{})
            add_2d_rectangle(diagram, picture_rectangle(sprite, position), {palette.muted, 1, 4});
        add_2d_rectangle(diagram, rectangle,
                         {color, round ? 1
                                 : hit ? 2.5
                                       : 1.5},
                         color.faded(hit && !round ? 0.25F : 0));
        if (round) diagram.disc(centre_of(rectangle), sprite.radius, {color, hit ? 2.5 : 1.5});
    };
    draw_at(state.tested_at, static_cast<bool>(state.hit));
    if (!state.sent_home) return;
    draw_sprite_picture(sprite, state.tested_at, diagram);
    draw_at(state.position, false);
}

} // namespace

Color ball_color(const Palette& palette, std::size_t ball) {
    return mix(palette.series(ball), field_color(palette), 0.45F);
}

Color sprite_color(std::uint32_t pixel) {
    return rgb(pixel >> 8, static_cast<float>(pixel & 0xFF) / 255);
}

std::shared_ptr<const Image> sprite_picture(const Sprite& sprite) {
    // Holding the source keeps its address from being used again while it is a key.
    thread_local std::map<std::pair<std::shared_ptr<const SpriteImage>, SpriteArt>,
                          std::shared_ptr<const Image>>
        made;
    std::erase_if(made, [](const auto& entry) { return entry.first.first.use_count() == 1; });
    const std::shared_ptr<const SpriteImage>& source = sprite.source.image;
    std::shared_ptr<const Image>& picture = made[{source, source ? SpriteArt::block : sprite.art}];
    if (picture) return picture;

    Sprite unstretched;
    unstretched.art = sprite.art;
    unstretched.source = sprite.source;
    unstretched.width = source ? source->width : art_side;
    unstretched.height = source ? source->height : art_side;
    auto image = std::make_shared<Image>(unstretched.width, unstretched.height);
    for (int y = 0; y < image->height; ++y)
        for (int x = 0; x < image->width; ++x)
            image->at(x, y) = packed(sprite_color(sprite_pixel(unstretched, x, y)));
    return picture = image;
}

void draw_sprite_field(const Moment2d& moment, Diagram& diagram) {
    const Scene2d& scene = moment.scene;
    const Rect2d field = rectangle_between(Vec2(0), scene.size());
    add_2d_backdrop(diagram, field, field_color(diagram.palette));
    add_2d_rectangle(diagram, field, {diagram.palette.muted, 1});
    diagram.cover(bounds_2d(field));
    diagram.pixel_grid = diagram.extent;

    const auto draw_pictures = [&](bool scenery) {
        for (std::size_t i = 0; i < scene.sprites.size(); ++i)
            if (scene.sprites[i].scenery == scenery)
                draw_sprite_picture(scene.sprites[i], moment.state.sprites[i].position, diagram);
    };
    draw_pictures(true);
    for (std::size_t i = 0; i < scene.balls.size(); ++i) {
        const Ball& ball = scene.balls[i];
        const Vec2 centre = moment.state.balls[i].position;
        draw_ball_pixels(moment, i, diagram);
        if (moment.picked(ball)) diagram.disc(centre, ball.radius, {diagram.palette.selection, 2});
        if (moment.on("names")) diagram.label(point_2d(centre), ball.id, diagram.palette.text).centred = true;
    }
    draw_pictures(false);
    for (std::size_t i = 0; i < scene.sprites.size(); ++i)
        draw_hit_shapes(moment, i, diagram);
}

} // namespace pushback
