// Where a mover has fallen out of play.
#pragma once

#include "core/world/box_tree.hpp"
#include "pushback/scene.hpp"

namespace pushback {

Aabb pit_bounds(const Pit& pit);

/// The first pit that a mover's centre is in, or passes through, on a move. Null if there is none.
const Pit* pit_entered(std::span<const Pit> pits, const Vec3& from, const Vec3& to);

/// The height below which a mover with nothing under it has fallen out of the level.
double level_bottom(const Scene& scene);

/// pit_entered(), for many pits. It must be given those that it was made from.
class PitMap {
public:
    explicit PitMap(std::span<const Pit> pits);
    const Pit* entered(std::span<const Pit> pits, const Vec3& from, const Vec3& to) const;

private:
    BoxTree tree_;
};

} // namespace pushback
