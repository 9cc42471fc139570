// Finds what bars the way to a goal.
//
// A copy of the search is put down beyond one barrier after another, the slightest first. A barrier is blamed
// only if the goal is then reached, and if it is measured to be more than the mover can manage.
#pragma once

#include "core/analysis/audit/exploration.hpp"

namespace pushback {

struct Barrier {
    enum class Kind : std::uint8_t { ledge, gap, narrow, low };

    Kind kind = Kind::ledge;
    Vec3 position{0};
    Part one;          ///< what is jumped from, or a side of the opening
    Part other;        ///< what is jumped to, the other side, or the ceiling
    double excess = 0; ///< metres
};

/// For each goal, the first on the way to it, where that is certain. The search must be complete.
std::vector<std::optional<Barrier>> find_barriers(const AuditLevel& level, Exploration search,
                                                  const AuditListener& listener);

} // namespace pushback
