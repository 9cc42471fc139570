// Refuses the runs that would take minutes for every frame, and says why. Both throw InputError.
#pragma once

#include "core/simulation/crowd.hpp"

namespace pushback {

/// Too many solid movers start inside one another.
void refuse_pile(const Scene& scene, std::span<const Member> members, std::span<const MoverFrame> frames);
/// Too many triangles lie within a mover's own bounds, or just under them.
void refuse_dust(const Scene& scene, const World& world, const Member& member, std::size_t mover,
                 const Vec3& at);

/// A step that gathers fewer parts than this has no need of that test.
inline constexpr int most_parts_at_a_mover = 50'000;

} // namespace pushback
