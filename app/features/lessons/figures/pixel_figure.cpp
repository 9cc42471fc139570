// The pixels that a sprite's test copies, and their OR.
#include "app/features/2d/drawing/2d_drawing.hpp"
#include "app/features/lessons/figures/figure_draft.hpp"
#include "app/text/language.hpp"
#include "core/2d/items.hpp"
#include "core/2d/sprites/pixel_test.hpp"

namespace pushback {
namespace {

/// A larger block is drawn without its digits.
constexpr int most_pixels_across = 16;

/// A row's digits: 1 for a pixel with something on it, 0 for background, and a space for one not read.
std::string copied_row(const DrawnPixels& block, const Sprite& sprite, const Vec2& at, int y) {
    std::string row;
    for (int x = block.left; x < block.left + block.width; ++x)
        row += !samples_pixel(sprite, at, x, y) ? ' ' : block.at(x, y) ? '1' : '0';
    return row;
}

void draw_copied_rows(FigureDraft& figure, const DrawnPixels& block, const Sprite& sprite, const Vec2& at) {
    const Palette& palette = figure.palette;
    const auto cell = [&](const Vec2& corner, char digit) {
        figure.diagram.rectangle(corner, corner + 1.0, {palette.text, 1},
                                 digit == '1' ? palette.fault.faded(0.75F) : palette.background);
        figure.caption(Vec3(corner + 0.5, 0), {digit}, palette.text, true);
    };
    const double column = block.left + block.width + 2;
    std::string rows;
    for (int y = block.top; y < block.top + block.height; ++y) {
        const std::string row = copied_row(block, sprite, at, y);
        for (int x = 0; x < block.width; ++x)
            if (const char digit = row[static_cast<std::size_t>(x)]; digit != ' ')
                cell({block.left + x, y}, digit);
        const char any = row.find('1') == std::string::npos ? '0' : '1';
        cell({column, y}, any);
        rows.append(rows.empty() ? "" : " | ") += any;
    }
    figure.caption(point_2d(column + 0.5, block.top - 0.8), "OR", palette.text, true);
    figure.sum("OR each row, then OR the rows:");
    figure.sum("{0} = {1}", rows, std::string(rows.find('1') == std::string::npos ? "0" : "1"));
}

} // namespace

void draw_pixels_figure(FigureDraft& figure) {
    const std::size_t index = figure.index_in("sprites", 0);
    const Scene2d& scene = figure.input.scene().flat;
    const Frame2d& frame = figure.input.frame().flat;
    const Sprite& sprite = scene.sprites[index];
    const Vec2 at = frame.sprites[index].tested_at;
    const Rect2d region = sampled_region(sprite, at);
    const DrawnPixels block = draw_pixels(scene, frame, region, sprite_ref(index));

    // Only the screen as the test finds it, before the sprite is drawn.
    figure.diagram = {.palette = figure.palette, .two_d = true, .rulers = false};
    constexpr double margin = 24; // pixels
    const DrawnPixels screen = draw_pixels(scene, frame, grown_by(region, margin), sprite_ref(index));
    for (int y = screen.top; y < screen.top + screen.height; ++y) {
        for (int x = screen.left; x < screen.left + screen.width; ++x) {
            const int first = x;
            while (x < screen.left + screen.width && screen.at(x, y))
                ++x;
            if (x > first)
                figure.diagram.rectangle({first, y}, {x, y + 1}, no_stroke, figure.palette.y.faded(0.45F));
        }
    }
    add_2d_rectangle(figure.diagram, region, {figure.palette.selection, 2.5});
    figure.hold({point_2d(region.left - 2, region.top - 1), point_2d(region.right + 4, region.bottom)});
    figure.handle(point_2d(region.left, region.top), sprite.id, sprite.id + ".position");

    const PixelReading reading = read_pixels(scene, frame, index);
    figure.sum("Copy {0} by {1} pixels from ({2}, {3}).", std::to_string(block.width),
               std::to_string(block.height), std::to_string(block.left), std::to_string(block.top));
    figure.sum("Background is 0, and anything else is 1.");
    if (block.height > 0 && std::max(block.width, block.height) <= most_pixels_across)
        draw_copied_rows(figure, block, sprite, at);
    figure.sum("{0} of the {1} read are 1.", std::to_string(reading.lit), std::to_string(reading.read));
    if (reading.lit == 0) return figure.sum("The OR is 0: no hit.");
    figure.sum("The OR is 1: a hit, here on {0}.", item_2d(scene, reading.first).id);
}

} // namespace pushback
