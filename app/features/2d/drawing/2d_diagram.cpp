#include "app/features/2d/drawing/2d_diagram.hpp"

#include "app/features/2d/drawing/2d_drawing.hpp"

namespace pushback {

std::span<const Step2d> Moment2d::steps() const {
    return input.trace ? std::span<const Step2d>(input.trace->flat.steps) : std::span<const Step2d>();
}

void add_2d_backdrop(Diagram& diagram, const Rect2d& rectangle, const Color& color) {
    diagram.bitmaps.push_back({std::make_shared<Image>(1, 1, packed(color)),
                               {rectangle.left, rectangle.top},
                               {rectangle.right - rectangle.left, rectangle.bottom - rectangle.top}});
}

Color field_color(const Palette& palette) {
    return mix(palette.background, palette.dark ? rgb(0x000000) : rgb(0xFFFFFF), palette.dark ? 0.45F : 0.8F);
}

void add_2d_overlays(std::vector<OverlayInfo>& table) {
    table.push_back({"boxes", "2D boxes", "Hit rectangles, and fighters' push, hurt and attack boxes", true});
    table.push_back({"magnifier", "2D magnifier", "The pixels that a pixel test reads, enlarged", true});
    table.push_back({"distances", "2D distances", "From a fighter to its opponent and to the edges", true});
    table.push_back({"team-distances", "2D team distances",
                     "From a fighter to both opponents and its partner, in place of the edges", false});
    table.push_back(
        {"other-rules", "2D other rule set", "Where the fighters would be under the other rule set", false});
}

void add_2d_diagram(const DiagramInput& input, Diagram& diagram) {
    const Scene2d& scene = input.scene().flat;
    if (!scene.active()) return;
    diagram.two_d = true;
    const bool stepping = input.trace && input.step > 0 && input.step <= std::ssize(input.trace->flat.steps);
    const Step2d* step = stepping ? &input.trace->flat.steps[input.step - 1] : nullptr;
    const Moment2d moment{input, scene, step ? *step->state : input.frame().flat, step};

    if (scene.fighters.empty()) {
        draw_sprite_field(moment, diagram);
        if (moment.on("path")) draw_2d_paths(moment, diagram);
        if (moment.on("magnifier")) draw_pixel_magnifier(moment, diagram);
    } else {
        draw_fight_stage(moment, diagram);
        if (moment.on("path")) draw_2d_paths(moment, diagram);
        draw_fighters(moment, diagram);
        if (moment.on("distances") && !step) draw_fight_distances(moment, diagram);
        if (moment.on("other-rules")) draw_other_rules(moment, diagram);
    }
    if (moment.on("steps")) draw_2d_steps(moment, diagram);
}

} // namespace pushback
