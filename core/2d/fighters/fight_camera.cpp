// The camera follows the fighters, and the screen's edges then hold them.
#include "core/2d/fighters/fighter_body.hpp"
#include "core/2d/items.hpp"
#include "core/2d/stages.hpp"

#include <cmath>
#include <limits>

namespace pushback {
namespace {

constexpr double lying_hold_left = 5;
constexpr double lying_hold_right = 4;
/// Pixels. Anything less is rounding, and is not a step.
constexpr double least_told_move = 1e-6;

/// The nearest camera X that keeps the lying fighters, or the others, `tension` from both sides.
/// Where none does, the one half-way between them.
double relax_tension(const Scene2d& scene, const Frame2d& frame, double camera, bool lying) {
    const double reach = scene.size().x / 2 - scene.stage.tension;
    double low = -std::numeric_limits<double>::infinity();
    double high = std::numeric_limits<double>::infinity();
    for (const FighterFrame& state : frame.fighters) {
        if (!state.moves_camera || (state.posture == Posture::lie) != lying) continue;
        low = std::max(low, state.position.x - reach);
        high = std::min(high, state.position.x + reach);
    }
    return low > high ? (low + high) / 2 : std::clamp(camera, low, high);
}

/// How near a fighter lets the side behind a scrolling camera come.
double camera_hold(const Scene2d& scene, const FighterFrame& state, double side) {
    if (state.posture == Posture::lie) return side < 0 ? lying_hold_left : lying_hold_right;
    return side_margin(scene.stage, side) + pushing_edge_width(scene.stage.rules, state, side);
}

struct CameraScroll {
    double to = 0;
    Ref2d holder;
    bool at_bound = false;
};

CameraScroll limit_scroll(const Scene2d& scene, const Frame2d& frame, double wanted) {
    CameraScroll scroll;
    scroll.to = std::max(scene.stage.bound_left, std::min(wanted, scene.stage.bound_right));
    scroll.at_bound = scroll.to != wanted;
    const double way = scroll.to > frame.camera ? 1 : -1;
    for (std::size_t i = 0; i < frame.fighters.size(); ++i) {
        const FighterFrame& state = frame.fighters[i];
        if (!state.moves_camera) continue;
        const double farthest =
            state.position.x + way * (scene.size().x / 2 - camera_hold(scene, state, -way));
        const double allowed = (farthest - frame.camera) * way > 0 ? farthest : frame.camera;
        if ((scroll.to - allowed) * way > 0) scroll = {allowed, fighter_ref(i), false};
    }
    return scroll;
}

/// A lying fighter holds the camera from inside the margin, so the edge must not drag it there.
void update_overrun(const Scene2d& scene, double camera, double scrolled, FighterFrame& state) {
    const double allowed = state.overrun - scrolled;
    state.overrun = 0;
    if (state.posture != Posture::lie || !state.moves_camera) return;
    const double outside = state.position.x - bound_x(scene, camera, state, state.position.x);
    state.overrun = std::clamp(outside, std::min(allowed, 0.0), std::max(allowed, 0.0));
}

Phrase scroll_phrase(const Scene2d& scene, const CameraScroll& scroll, double scrolled) {
    if (scroll.holder)
        return Phrase{"The camera is held at {0} by {1}",
                      {pixel_text(scroll.to), item_2d(scene, scroll.holder).id}};
    if (scroll.at_bound) return Phrase{"The camera is at its bound, {0}", {pixel_text(scroll.to)}};
    return Phrase{"The camera scrolls by {0}, to {1}: a fighter is within {2} of a side",
                  {pixel_text(std::abs(scrolled)), pixel_text(scroll.to), pixel_text(scene.stage.tension)}};
}

} // namespace

void follow_fighters(const Scene2d& scene, Frame2d& frame, StepLog2d& log) {
    const double before = frame.camera;
    // Fighters on their feet have the last word, which is how a lying one comes to hold the camera.
    const double wanted = relax_tension(scene, frame, relax_tension(scene, frame, before, true), false);
    const CameraScroll scroll = limit_scroll(scene, frame, wanted);
    frame.camera = scroll.to;
    for (FighterFrame& state : frame.fighters)
        update_overrun(scene, frame.camera, scroll.to - before, state);
    if (!log || std::abs(wanted - before) < least_told_move) return;
    log.add({StepKind2d::camera,
             Verdict2d::none,
             scroll_phrase(scene, scroll, scroll.to - before),
             scroll.holder,
             {},
             {before, 0},
             {scroll.to, 0}});
}

void bind_fighters(const Scene2d& scene, Frame2d& frame, StepLog2d& log) {
    for (std::size_t i = 0; i < frame.fighters.size(); ++i) {
        FighterFrame& state = frame.fighters[i];
        const Vec2 before = state.position;
        state.position.x = bound_x(scene, frame.camera, state, before.x);
        if (!log || std::abs(state.position.x - before.x) < least_told_move) continue;

        const double side = before.x > state.position.x ? 1 : -1;
        const double width = pushing_edge_width(scene.stage.rules, state, side);
        const double line = screen_side(scene, frame.camera, side) - side * side_margin(scene.stage, side);
        Phrase phrase = width == 0 ? Phrase{"The edge holds {0} at x {1}: margin {2}"}
                                   : Phrase{"The edge holds {0} at x {1}: margin {2} + edge width {3}"};
        phrase.values = {scene.fighters[i].id, pixel_text(state.position.x),
                         pixel_text(side_margin(scene.stage, side)), pixel_text(width)};
        log.add({StepKind2d::edge,
                 Verdict2d::none,
                 std::move(phrase),
                 fighter_ref(i),
                 {},
                 before,
                 state.position,
                 {{line, before.y - scene.fighters[i].height, line, before.y}}});
    }
}

} // namespace pushback
