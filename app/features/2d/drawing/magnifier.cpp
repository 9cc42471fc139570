// Shows the pixels that a pixel test reads, enlarged beside the field, with both verdicts.
#include "app/features/2d/drawing/2d_drawing.hpp"
#include "app/text/language.hpp"
#include "core/2d/hit_tests.hpp"
#include "core/2d/items.hpp"
#include "core/2d/sprites/pixel_test.hpp"
#include "core/2d/sprites/sprite_art.hpp"

namespace pushback {
namespace {

constexpr double magnifier_border = 5;      ///< pixels shown round the region
constexpr double most_marked_pixels = 1200; ///< beyond this, a mark for each would be a blur

/// From the field to the enlarged picture.
struct Lens {
    Vec2 source{0};
    Vec2 corner{0};
    double scale = 1;

    Vec2 operator()(const Vec2& point) const { return corner + (point - source) * scale; }
    Rect2d operator()(const Rect2d& r) const {
        return rectangle_between((*this)(Vec2(r.left, r.top)), (*this)(Vec2(r.right, r.bottom)));
    }
};

std::optional<std::size_t> magnified_sprite(const Moment2d& moment) {
    std::optional<std::size_t> found;
    for (std::size_t i = 0; i < moment.scene.sprites.size(); ++i) {
        const Sprite& sprite = moment.scene.sprites[i];
        if (sprite.scenery || sprite.pixel_test == PixelTest::off) continue;
        if (moment.step && moment.step->subject == sprite_ref(i)) return i;
        if (!found || moment.input.selected(sprite.id)) found = i;
    }
    return found;
}

std::shared_ptr<Image> drawn_image(const Moment2d& moment, const DrawnPixels& block, const Palette& palette) {
    auto image = std::make_shared<Image>(block.width, block.height, packed(field_color(palette)));
    for (int y = 0; y < block.height; ++y) {
        for (int x = 0; x < block.width; ++x) {
            const Ref2d owner = block.at(block.left + x, block.top + y);
            if (owner.kind == Kind2d::ball) image->at(x, y) = packed(ball_color(palette, owner.index));
            if (owner.kind != Kind2d::sprite) continue;
            const Sprite& sprite = moment.scene.sprites[owner.index];
            const Rect2d picture = picture_rectangle(sprite, moment.state.sprites[owner.index].tested_at);
            image->at(x, y) =
                packed(sprite_color(sprite_pixel(sprite, block.left + x - static_cast<int>(picture.left),
                                                 block.top + y - static_cast<int>(picture.top)) |
                                    0xFF));
        }
    }
    return image;
}

void mark_read_pixels(const Sprite& sprite, const Vec2& at, const DrawnPixels& block, const Lens& lens,
                      Diagram& diagram) {
    if (block.width * block.height > most_marked_pixels) return;
    for (int y = block.top; y < block.top + block.height; ++y) {
        for (int x = block.left; x < block.left + block.width; ++x) {
            if (!samples_pixel(sprite, at, x, y)) continue;
            const Rect2d cell = rectangle_between(Vec2(x, y), Vec2(x + 1, y + 1));
            add_2d_rectangle(diagram, lens(cell), {diagram.palette.y.faded(0.6F), 1});
            if (block.at(x, y))
                add_2d_rectangle(diagram, lens(grown_by(cell, -0.3)), no_stroke, diagram.palette.text);
        }
    }
}

void label_verdicts(const Moment2d& moment, std::size_t i, const Rect2d& frame, Diagram& diagram) {
    // A step before the tests has no verdicts yet, so these are the frame's.
    const SpriteFrame& state = moment.input.frame().flat.sprites[i];
    const Palette& palette = diagram.palette;
    std::string words = state.hit ? tr(Phrase{"Geometric: hit, {0}", {item_2d(moment.scene, state.hit).id}})
                                  : tr("Geometric: miss");
    words += "\n" + (state.pixels > 0 ? tr(Phrase{"Pixels: hit, {0} lit", {std::to_string(state.pixels)}})
                                      : tr("Pixels: miss"));
    words += std::string("\n") + (state.disagree ? tr("They disagree") : tr("They agree"));
    const double below = frame.bottom + moment.scene.size().y * 0.16;
    Label& label = diagram.label(point_2d(centre_of(frame).x, below), words,
                                 state.disagree ? palette.fault : palette.text, 9);
    label.centred = true;
    label.size = 13;
}

} // namespace

void draw_pixel_magnifier(const Moment2d& moment, Diagram& diagram) {
    const std::optional<std::size_t> i = magnified_sprite(moment);
    if (!i) return;
    const Palette& palette = diagram.palette;
    const Sprite& sprite = moment.scene.sprites[*i];
    const Vec2 at = moment.state.sprites[*i].tested_at;
    const Vec2 field = moment.scene.size();
    const Rect2d region = sampled_region(sprite, at);
    const Rect2d shown = grown_by(region, magnifier_border);
    const double side = std::max(shown.right - shown.left, shown.bottom - shown.top);
    const Lens lens{{shown.left, shown.top}, {field.x * 1.04, 0}, field.y * 0.66 / side};

    const DrawnPixels block = draw_pixels(moment.scene, moment.state, shown, sprite_ref(*i));
    if (!block.owners.empty())
        diagram.bitmaps.push_back({drawn_image(moment, block, palette), lens(Vec2(block.left, block.top)),
                                   Vec2(block.width, block.height) * lens.scale});
    mark_read_pixels(sprite, at, block, lens, diagram);
    add_2d_rectangle(diagram, lens(region), {palette.y, 2});
    add_2d_rectangle(diagram, lens(shown), {palette.muted, 1});
    const Vec2 centre = centre_of(hit_rectangle(sprite, at));
    if (sprite.ball_test == BallTest::circle && 2 * sprite.radius <= side)
        diagram.disc(lens(centre), sprite.radius * lens.scale, {palette.xz, 1.5, 5});
    diagram.cover(bounds_2d(lens(shown)));
    if (moment.on("labels")) label_verdicts(moment, *i, lens(shown), diagram);
}

} // namespace pushback
