// Turns a clue into a finding, with a small scene that shows it.
#pragma once

#include "core/analysis/audit/barriers.hpp"
#include "core/analysis/audit/leak_places.hpp"

namespace pushback {

/// One mover's run through the level.
struct Attempt {
    Vec3 start{0};
    std::vector<InputKey> keys;
    int frames = 0;
};

/// `route` is the input from the mover's start to the clue. Nothing if a fresh run does not bear the clue
/// out.
std::optional<Finding> reproduce(const AuditLevel& level, const Clue& clue, std::vector<InputKey> route);

/// The level with only what lies near the path, and whatever changes.
Scene cut_down(const AuditLevel& level, std::span<const Vec3> path);

/// `passes` is for a close call: whether the mover gets by.
Phrase finding_words(const Scene& scene, const Clue& clue, bool passes);
Phrase opening_words(const Scene& scene, const Opening& opening);
Phrase barrier_words(const AuditLevel& level, const Barrier& barrier);

/// Adds it to the finding's objects and parts, unless it is there or is none.
void blame(Finding& finding, const Scene& scene, const Part& part);

} // namespace pushback
