// The distances that a fighter's logic would ask for. All are positive ahead of it, or inside an edge.
#pragma once

#include "pushback/2d.hpp"

namespace pushback {

struct FighterDistance {
    std::size_t fighter = 0; ///< to whom
    Vec2 position{0};        ///< between the positions: P2Dist
    double body = 0; ///< from this one's front to that one's near side, blind to overrides: P2BodyDist
    double straight = 0;
};

struct EdgeDistance {
    double position = 0; ///< from the position to the side
    double body = 0;     ///< from the width towards the edge to the margin
};

struct FighterDistances {
    std::optional<FighterDistance> opponent, second_opponent, partner;
    EdgeDistance screen_front, screen_back, stage_front, stage_back;
};

FighterDistances fighter_distances(const Scene2d& scene, const Frame2d& frame, std::size_t fighter);

} // namespace pushback
