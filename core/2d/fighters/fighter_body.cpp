#include "core/2d/fighters/fighter_body.hpp"

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

std::vector<std::size_t> fighters_near(const Scene2d& scene, const Frame2d& frame, std::size_t fighter,
                                       bool same_team) {
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < scene.fighters.size(); ++i) {
        const Fighter& other = scene.fighters[i];
        if (i != fighter && other.kind != FighterKind::helper &&
            (other.team == scene.fighters[fighter].team) == same_team)
            found.push_back(i);
    }
    const auto order = [&](std::size_t i) {
        return std::pair(std::abs(frame.fighters[i].position.x - frame.fighters[fighter].position.x), i);
    };
    std::sort(found.begin(), found.end(), [&](std::size_t a, std::size_t b) { return order(a) < order(b); });
    return found;
}

double overridden_edge_width(const FighterFrame& state, double side) {
    return state.edge_width.frames > 0 ? width_towards(state.edge_width.widths, state.facing, side) : 0;
}

} // namespace

const Widths& own_widths(const Fighter& fighter, const FighterFrame& state) {
    return state.posture == Posture::air ? fighter.air : fighter.ground;
}

const Widths& push_widths(const Fighter& fighter, const FighterFrame& state) {
    return state.width.frames > 0 ? state.width.widths : own_widths(fighter, state);
}

double extra_edge_width(Posture posture) {
    if (posture == Posture::air) return 1;
    return posture == Posture::lie ? 2 : 0;
}

double edge_width(const FighterFrame& state, double side) {
    return overridden_edge_width(state, side) + extra_edge_width(state.posture);
}

double pushing_edge_width(PushRules rules, const FighterFrame& state, double side) {
    return rules == PushRules::win ? edge_width(state, side) : overridden_edge_width(state, side);
}

double screen_side(const Scene2d& scene, double camera, double side) {
    return camera + side * scene.size().x / 2;
}

double stage_side(const Scene2d& scene, double side) {
    return screen_side(scene, side < 0 ? scene.stage.bound_left : scene.stage.bound_right, side);
}

double side_margin(const FightStage& stage, double side) {
    return side < 0 ? stage.margin_left : stage.margin_right;
}

double edge_limit(const Scene2d& scene, double camera, const FighterFrame& state, double side) {
    const double inset = side_margin(scene.stage, side) + pushing_edge_width(scene.stage.rules, state, side);
    return screen_side(scene, camera, side) - side * inset;
}

double bound_x(const Scene2d& scene, double camera, const FighterFrame& state, double x) {
    if (!state.screen_bound) return x;
    const double low = edge_limit(scene, camera, state, -1) + std::min(state.overrun, 0.0);
    const double high = edge_limit(scene, camera, state, 1) + std::max(state.overrun, 0.0);
    return low > high ? (low + high) / 2 : std::clamp(x, low, high);
}

std::vector<std::size_t> opponents_of(const Scene2d& scene, const Frame2d& frame, std::size_t fighter) {
    return fighters_near(scene, frame, fighter, false);
}

std::vector<std::size_t> partners_of(const Scene2d& scene, const Frame2d& frame, std::size_t fighter) {
    return fighters_near(scene, frame, fighter, true);
}

} // namespace pushback
