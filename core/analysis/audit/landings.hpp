// Ground that could be jumped to from a place, and that no bot has stood on.
#pragma once

#include "core/analysis/audit/bot.hpp"

namespace pushback {

struct Landing {
    Vec3 position{0}; ///< of the mover's centre; on what moves, when that has come nearest
    Part part;
    std::optional<Vec3> local; ///< on what moves, the same place in its frame
    Vec3 square{0};            ///< level, and straight at its rim from the take-off; zero if unknown
};

/// Metres by which a jump that must go this far is out of range; below 0 it is worth trying. It errs low.
double shortfall(const AuditLevel& level, const Vec3& by);

/// Whether a bot has stood in this cell or one beside it.
bool stood_near(const AuditLevel& level, const CoveredCells& covered, const Vec3& position,
                std::uint8_t phase);

/// The nearest on each part that has any, up to a shortfall of `slack`.
std::vector<Landing> find_landings(const AuditLevel& level, const BotState& from, const CoveredCells& covered,
                                   double slack = 0);

/// The point of a piece's top that is nearest to a place, seen from above.
Vec3 nearest_rim(const Convex& piece, const Vec3& place);

} // namespace pushback
