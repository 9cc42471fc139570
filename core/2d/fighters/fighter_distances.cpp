#include "core/2d/fighters/fighter_distances.hpp"

#include "core/2d/fighters/fighter_body.hpp"

#include <glm/geometric.hpp>

namespace pushback {

FighterDistances fighter_distances(const Scene2d& scene, const Frame2d& frame, std::size_t fighter) {
    const FighterFrame& self = frame.fighters[fighter];
    const double ahead = facing_sign(self.facing);

    const auto to_fighter = [&](const std::vector<std::size_t>& list,
                                std::size_t rank) -> std::optional<FighterDistance> {
        if (rank >= list.size()) return std::nullopt;
        const FighterFrame& other = frame.fighters[list[rank]];
        const Vec2 between = other.position - self.position;
        // Adding zero turns the -0 of a fighter that faces left into 0.
        const double x = between.x * ahead + 0.0;
        const double near_side = x < 0 ? ahead : -ahead;
        const double near =
            width_towards(own_widths(scene.fighters[list[rank]], other), other.facing, near_side);
        const double body = x + near * near_side * ahead - own_widths(scene.fighters[fighter], self).front;
        return FighterDistance{list[rank], {x, between.y}, body, glm::length(between)};
    };
    const auto to_edge = [&](double at, double side) {
        const double position = (at - self.position.x) * side + 0.0;
        return EdgeDistance{position, position - side_margin(scene.stage, side) - edge_width(self, side)};
    };

    const std::vector<std::size_t> opponents = opponents_of(scene, frame, fighter);
    return {to_fighter(opponents, 0),
            to_fighter(opponents, 1),
            to_fighter(partners_of(scene, frame, fighter), 0),
            to_edge(screen_side(scene, frame.camera, ahead), ahead),
            to_edge(screen_side(scene, frame.camera, -ahead), -ahead),
            to_edge(stage_side(scene, ahead), ahead),
            to_edge(stage_side(scene, -ahead), -ahead)};
}

} // namespace pushback
