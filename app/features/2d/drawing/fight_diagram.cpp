// Draws the stage, the screen and the fighters.
#include "app/features/2d/drawing/2d_drawing.hpp"
#include "app/text/language.hpp"
#include "core/2d/fighters/fighter_actions.hpp"
#include "core/2d/fighters/fighter_body.hpp"
#include "core/2d/fighters/fighter_distances.hpp"
#include "core/2d/hit_tests.hpp"
#include "core/2d/names.hpp"
#include "core/2d/step_log.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace pushback {
namespace {

/// The share of the screen's height that is under the floor, where the distances go.
constexpr double floor_share = 1.0 / 4;

/// Joints for a fighter that faces right and is 84 tall.
struct StickFigure {
    Vec2 head, neck, hip;
    std::array<Vec2, 2> elbows, hands, knees, feet;
};

StickFigure figure_for(Posture posture) {
    if (posture == Posture::crouch)
        return {{6, -44},
                {4, -36},
                {-7, -15},
                {{{11, -26}, {2, -24}}},
                {{{17, -33}, {11, -30}}},
                {{{10, -17}, {2, -7}}},
                {{{9, 0}, {-13, 0}}}};
    if (posture == Posture::air)
        return {{2, -63},
                {1, -55},
                {-3, -27},
                {{{9, -44}, {-9, -46}}},
                {{{13, -52}, {-12, -38}}},
                {{{11, -24}, {3, -15}}},
                {{{5, -7}, {-9, -4}}}};
    if (posture == Posture::lie)
        return {{-29, -8},
                {-21, -6},
                {2, -3},
                {{{-13, -12}, {-12, -2}}},
                {{{-5, -9}, {-4, -1}}},
                {{{15, -14}, {15, -4}}},
                {{{23, -1}, {28, -2}}}};
    return {{2, -75},
            {1, -66},
            {-1, -35},
            {{{10, -52}, {-5, -50}}},
            {{{15, -62}, {6, -54}}},
            {{{9, -19}, {-6, -18}}},
            {{{10, 0}, {-13, 0}}}};
}

/// Sprites are not read, so a stick figure as tall as the hurt boxes stands in for one.
void draw_figure(const Fighter& fighter, const FighterFrame& state, const Color& color, Diagram& diagram) {
    const StickFigure figure = figure_for(state.posture);
    double top = state.position.y;
    for (const Rect2d& box : placed_boxes(fighter, state, BoxKind::hurt))
        top = std::min(top, box.top);
    const double tall = state.position.y - top;
    const double scale =
        tall > 0 ? std::min(tall / (9 - figure.head.y), 1.5 * fighter.height / 60) : fighter.height / 60;
    const auto place = [&](const Vec2& joint) {
        return state.position + joint * Vec2(facing_sign(state.facing), 1) * scale;
    };
    const auto limb = [&](const Vec2& from, const Vec2& middle, const Vec2& to) {
        diagram.lines.push_back({{point_2d(from), point_2d(middle), point_2d(to)}, {color, 2.5}});
    };
    const std::vector<Rect2d> attack = placed_boxes(fighter, state, BoxKind::attack);
    diagram.disc(place(figure.head), 7 * scale, {color, 2.5});
    diagram.line(point_2d(place(figure.neck)), point_2d(place(figure.hip)), {color, 2.5});
    for (const std::size_t i : {0, 1}) {
        const bool strikes = i == 0 && !attack.empty();
        const Vec2 shoulder = place(figure.neck + (figure.hip - figure.neck) * 0.12);
        const Vec2 hand = strikes ? centre_of(attack[0]) : place(figure.hands[i]);
        limb(shoulder, strikes ? hand : place(figure.elbows[i]), hand);
        limb(place(figure.hip), place(figure.knees[i]), place(figure.feet[i]));
    }
}

void draw_fighter_boxes(const Fighter& fighter, const FighterFrame& state, Diagram& diagram) {
    const Palette& palette = diagram.palette;
    for (const Rect2d& box : placed_boxes(fighter, state, BoxKind::hurt))
        add_2d_rectangle(diagram, box, {palette.blue, 1}, palette.blue.faded(state.hit_by ? 0.45F : 0.14F));
    for (const Rect2d& box : placed_boxes(fighter, state, BoxKind::attack))
        add_2d_rectangle(diagram, box, {palette.fault, 2}, palette.fault.faded(0.3F));
    const Rect2d box = push_box(fighter, state);
    const Color color = state.push ? palette.xz : palette.muted;
    if (state.posture == Posture::stand) add_2d_rectangle(diagram, box, {color, 1, 3});
    diagram.line(point_2d(box.left, box.bottom), point_2d(box.right, box.bottom), {color, 4});
    if (state.edge_width.frames > 0)
        diagram.line(point_2d(state.position.x - edge_width(state, -1), box.bottom + 3),
                     point_2d(state.position.x + edge_width(state, 1), box.bottom + 3), {palette.y, 3});
}

std::size_t measured_fighter(const Moment2d& moment) {
    for (std::size_t i = 0; i < moment.scene.fighters.size(); ++i)
        if (moment.input.selected(moment.scene.fighters[i].id)) return i;
    return 0;
}

} // namespace

Rect2d screen_rectangle(const Scene2d& scene, double camera) {
    const double under = std::round(scene.size().y * floor_share);
    return {screen_side(scene, camera, -1), under - scene.size().y, screen_side(scene, camera, 1), under};
}

Rect2d push_box(const Fighter& fighter, const FighterFrame& state) {
    const Widths& widths = push_widths(fighter, state);
    return {state.position.x - width_towards(widths, state.facing, -1), state.position.y - fighter.height,
            state.position.x + width_towards(widths, state.facing, 1), state.position.y};
}

Rect2d fighter_bounds(const Fighter& fighter, const FighterFrame& state) {
    Rect2d bounds = push_box(fighter, state);
    const std::vector<Rect2d> hurt = placed_boxes(fighter, state, BoxKind::hurt);
    if (state.posture != Posture::stand && !hurt.empty()) bounds.top = bounds.bottom;
    for (const Rect2d& box : hurt)
        bounds = enclosing(bounds, box);
    return bounds;
}

void draw_fight_stage(const Moment2d& moment, Diagram& diagram) {
    const Scene2d& scene = moment.scene;
    const Palette& palette = diagram.palette;
    const Rect2d screen = screen_rectangle(scene, moment.state.camera);
    const Rect2d stage{stage_side(scene, -1), screen.top, stage_side(scene, 1), screen.bottom};
    add_2d_backdrop(diagram, stage, mix(palette.background, palette.ground, 0.3F));
    add_2d_backdrop(diagram, screen, field_color(palette));
    add_2d_rectangle(diagram, stage, {palette.muted.faded(0.6F), 1});
    add_2d_rectangle(diagram, screen, {palette.outline, 1.5});
    diagram.line(point_2d(stage.left, 0), point_2d(stage.right, 0), {palette.muted, 1});

    const double row = scene.size().y / 14;
    const auto name = [&](double x, double y, const std::string& text, const Color& color) {
        if (moment.on("labels")) diagram.label(point_2d(x, y), text, color).centred = true;
    };
    // The lines are named on the side away from the fighters, where there is room.
    double crowded = 0;
    for (const FighterFrame& state : moment.state.fighters)
        crowded += state.position.x - moment.state.camera;
    for (const double side : {-1.0, 1.0}) {
        const double at = screen_side(scene, moment.state.camera, side);
        const double edge = at - side * side_margin(scene.stage, side);
        const double tension = at - side * scene.stage.tension;
        add_2d_rectangle(diagram, rectangle_between({at, screen.top}, {edge, 0}), no_stroke,
                         palette.y.faded(0.1F));
        diagram.line(point_2d(edge, screen.top), point_2d(edge, 0), {palette.y, 1.25});
        diagram.line(point_2d(tension, screen.top), point_2d(tension, 0), {palette.muted.faded(0.6F), 1, 4});
        if ((side < 0) == (crowded >= 0)) {
            name(edge - side * row, screen.top + row, tr("edge"), palette.y);
            name(tension - side * 1.5 * row, screen.top + 2.5 * row, tr("tension"), palette.muted);
        }
        const double wall = stage_side(scene, side);
        diagram.line(point_2d(wall, screen.top), point_2d(wall, screen.bottom), {palette.purple, 3});
        name(wall + side * 1.2 * row, screen.top + 4 * row, tr("stage"), palette.purple);
    }
    name(moment.state.camera, screen.top - row / 2,
         tr(Phrase{"screen: camera {0}, rules {1}",
                   {pixel_text(moment.state.camera), enum_name(push_rules_names, scene.stage.rules)}}),
         palette.text);
    diagram.cover(bounds_2d(grown_by(stage, row / 2)));
    Rect2d fight = fighter_bounds(scene.fighters[0], moment.state.fighters[0]);
    for (std::size_t i = 1; i < scene.fighters.size(); ++i)
        fight = enclosing(fight, fighter_bounds(scene.fighters[i], moment.state.fighters[i]));
    fight.bottom = screen.bottom;
    diagram.detail = bounds_2d(fight);
    diagram.pixel_grid = bounds_2d(stage);
}

void draw_fighters(const Moment2d& moment, Diagram& diagram) {
    const Palette& palette = diagram.palette;
    for (std::size_t i = 0; i < moment.scene.fighters.size(); ++i) {
        const Fighter& fighter = moment.scene.fighters[i];
        const FighterFrame& state = moment.state.fighters[i];
        const std::array teams{palette.text, palette.result, palette.purple, palette.yellow};
        const Color color = teams[static_cast<std::size_t>(fighter.team - 1) % teams.size()];
        const Rect2d bounds = fighter_bounds(fighter, state);
        if (moment.on("boxes")) draw_fighter_boxes(fighter, state, diagram);
        draw_figure(fighter, state, color.faded(fighter.kind == FighterKind::player ? 1 : 0.6F), diagram);
        diagram.point(point_2d(state.position), color, Mark::diamond, 8);
        if (moment.picked(fighter)) add_2d_rectangle(diagram, grown_by(bounds, 2), {palette.selection, 1.5});
        const std::string name =
            state.turning ? tr(Phrase{"{0} turns: action {1}", {fighter.id, std::to_string(state.action)}})
                          : fighter.id;
        if (moment.on("labels"))
            diagram.label(point_2d(state.position.x, bounds.top - moment.scene.size().y / 24), name, color, 3)
                .centred = true;
    }
}

void draw_fight_distances(const Moment2d& moment, Diagram& diagram) {
    const Palette& palette = diagram.palette;
    const std::size_t i = measured_fighter(moment);
    const FighterFrame& state = moment.state.fighters[i];
    const FighterDistances distances = fighter_distances(moment.scene, moment.state, i);
    const double ahead = facing_sign(state.facing);
    const double row = moment.scene.size().y * floor_share / 3.2;
    const auto measure = [&](int line, double from, double length, const Color& color, const Phrase& words) {
        const double y = row * line;
        diagram.line(point_2d(from, y), point_2d(from + length, y), {color.faded(0.8F), 1});
        for (const double x : {from, from + length})
            diagram.line(point_2d(x, y - row / 8), point_2d(x, y + row / 8), {color, 1.25});
        if (!moment.on("labels")) return;
        Label& label = diagram.label(point_2d(from + length / 2, y - row * 0.5), tr(words), color, 4);
        label.centred = true;
        label.size = 11;
    };
    const double x = state.position.x;
    const auto to_fighter = [&](int line, const std::optional<FighterDistance>& to, Phrase words) {
        if (!to) return;
        const double front = x + ahead * own_widths(moment.scene.fighters[i], state).front;
        words.values = {pixel_text(to->position.x), pixel_text(to->body)};
        measure(line, x, ahead * to->position.x, palette.text, words);
        diagram.line(point_2d(front, row * line), point_2d(front + ahead * to->body, row * line),
                     {palette.xz, 3});
    };
    to_fighter(1, distances.opponent, Phrase{"P2Dist {0}, P2BodyDist {1}"});
    if (moment.on("team-distances")) {
        to_fighter(2, distances.second_opponent, Phrase{"second opponent {0}, body {1}"});
        to_fighter(3, distances.partner, Phrase{"partner {0}, body {1}"});
        return;
    }
    for (const double way : {ahead, -ahead}) {
        const double screen = (way == ahead ? distances.screen_front : distances.screen_back).position;
        const double stage = (way == ahead ? distances.stage_front : distances.stage_back).position;
        measure(2, x, way * screen, palette.y, Phrase{"screen {0}", {pixel_text(screen)}});
        if (stage != screen)
            measure(3, x, way * stage, palette.purple, Phrase{"stage {0}", {pixel_text(stage)}});
    }
}

} // namespace pushback
