#include "core/2d/sprites/pixel_test.hpp"

#include "core/2d/hit_tests.hpp"
#include "core/2d/items.hpp"
#include "core/2d/sprites/pixel_rows.hpp"
#include "core/2d/sprites/sprite_art.hpp"

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

template <class Covers>
void paint_pixels(DrawnPixels& block, const Rect2d& bounds, Ref2d owner, Covers covers) {
    const Vec2 corner(block.left, block.top);
    const Rect2d part =
        common_part(bounds, rectangle_between(corner, corner + Vec2(block.width, block.height)));
    if (!covers_area(part)) return;
    for (int y = static_cast<int>(part.top); y < part.bottom; ++y)
        for (int x = static_cast<int>(part.left); x < part.right; ++x)
            if (covers(x, y))
                block.owners[static_cast<std::size_t>(y - block.top) * block.width + (x - block.left)] =
                    owner;
}

bool sprite_covers(const Sprite& sprite, const Vec2& position, int x, int y) {
    const Rect2d picture = picture_rectangle(sprite, position);
    return is_opaque(
        sprite_pixel(sprite, x - static_cast<int>(picture.left), y - static_cast<int>(picture.top)));
}

struct PlacedMask {
    std::shared_ptr<const OpaqueRows> rows;
    int left = 0;
    int top = 0;

    void draw(int y, PixelRow& row) const {
        if (const PixelRow* own = rows->row(y - top)) row.add(*own, left);
    }
};

/// The picture must meet the field.
PlacedMask placed_mask(const Sprite& sprite, const Rect2d& picture) {
    return {opaque_rows(sprite), static_cast<int>(picture.left), static_cast<int>(picture.top)};
}

/// A ball's pixels in a row are one run, round the one that is nearest to its centre.
void draw_ball(const Vec2& centre, double radius, int y, PixelRow& row) {
    const int middle =
        static_cast<int>(std::clamp<double>(std::floor(centre.x), row.left(), row.right() - 1));
    if (!ball_covers(centre, radius, middle, y)) return;
    const auto last_towards = [&](int outside) {
        int inside = middle;
        while (std::abs(outside - inside) > 1) {
            const int half = (inside + outside) / 2;
            (ball_covers(centre, radius, half, y) ? inside : outside) = half;
        }
        return inside;
    };
    row.fill(last_towards(row.left() - 1), last_towards(row.right()) + 1);
}

} // namespace

bool ball_covers(const Vec2& centre, double radius, int x, int y) {
    return circles_hit(centre, radius, {x + 0.5, y + 0.5}, 0);
}

DrawnPixels draw_pixels(const Scene2d& scene, const Frame2d& frame, const Rect2d& region, Ref2d left_out) {
    const Rect2d part = common_part(region, rectangle_between(Vec2(0), scene.size()));
    if (!covers_area(part)) return {};
    DrawnPixels block{static_cast<int>(part.left),
                      static_cast<int>(part.top),
                      static_cast<int>(part.right - part.left),
                      static_cast<int>(part.bottom - part.top),
                      {}};
    block.owners.resize(static_cast<std::size_t>(block.width) * block.height);

    const auto paint_sprites = [&](bool scenery) {
        for (std::size_t i = 0; i < scene.sprites.size(); ++i) {
            const Sprite& sprite = scene.sprites[i];
            const Vec2 at = frame.sprites[i].tested_at;
            if (sprite.scenery != scenery || sprite_ref(i) == left_out) continue;
            paint_pixels(block, picture_rectangle(sprite, at), sprite_ref(i),
                         [&](int x, int y) { return sprite_covers(sprite, at, x, y); });
        }
    };
    paint_sprites(true);
    for (std::size_t i = 0; i < scene.balls.size(); ++i) {
        const Vec2 centre = frame.balls[i].position;
        const double radius = scene.balls[i].radius;
        paint_pixels(block, rectangle_between(centre - radius, centre + radius), ball_ref(i),
                     [&](int x, int y) { return ball_covers(centre, radius, x, y); });
    }
    paint_sprites(false);
    return block;
}

Rect2d sampled_region(const Sprite& sprite, const Vec2& position) {
    return sprite.pixel_test == PixelTest::mask ? picture_rectangle(sprite, position)
                                                : hit_rectangle(sprite, position);
}

bool samples_pixel(const Sprite& sprite, const Vec2& position, int x, int y) {
    if (sprite.pixel_test == PixelTest::mask) return sprite_covers(sprite, position, x, y);
    const Rect2d region = hit_rectangle(sprite, position);
    return x >= region.left && x < region.right && y >= region.top && y < region.bottom;
}

PixelReading read_pixels(const Scene2d& scene, const Frame2d& frame, std::size_t sprite) {
    const Sprite& reader = scene.sprites[sprite];
    const Vec2 at = frame.sprites[sprite].tested_at;
    const Rect2d region = common_part(sampled_region(reader, at), rectangle_between(Vec2(0), scene.size()));
    if (!covers_area(region)) return {};
    const auto left = static_cast<int>(region.left);
    const auto width = static_cast<int>(region.right - region.left);

    std::vector<PlacedMask> masks;
    for (std::size_t i = 0; i < scene.sprites.size(); ++i)
        if (const Rect2d picture = picture_rectangle(scene.sprites[i], frame.sprites[i].tested_at);
            i != sprite && covers_area(common_part(picture, region)))
            masks.push_back(placed_mask(scene.sprites[i], picture));
    const PlacedMask own = placed_mask(reader, picture_rectangle(reader, at));

    PixelReading reading;
    PixelRow read(left, width);
    PixelRow drawn(left, width);
    for (int y = static_cast<int>(region.top); y < region.bottom; ++y) {
        read.clear();
        drawn.clear();
        if (reader.pixel_test == PixelTest::mask)
            own.draw(y, read);
        else
            read.fill(left, left + width);
        for (const PlacedMask& mask : masks)
            mask.draw(y, drawn);
        for (std::size_t i = 0; i < scene.balls.size(); ++i)
            draw_ball(frame.balls[i].position, scene.balls[i].radius, y, drawn);
        drawn.keep(read);
        reading.read += read.count();
        const int lit = drawn.count();
        if (lit > 0 && reading.lit == 0) {
            const Vec2 pixel(drawn.first(), y);
            reading.first =
                draw_pixels(scene, frame, rectangle_between(pixel, pixel + 1.0), sprite_ref(sprite))
                    .owners[0];
        }
        reading.lit += lit;
    }
    return reading;
}

} // namespace pushback
